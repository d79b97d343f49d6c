// One small ECL job, from submission to its checked answer.
import type { WorkunitsService } from "@hpcc-js/comms";
import { z } from "zod";
import { pollUntil } from "../../../components/util/retry";
import { type EclWatch, Outage, retryingOutages, workunitsAt } from "../../clients/eclwatch/client";
import { EXIT, type ExitCode, explain, Failure, isTimeout } from "../../shared/failure";
import { progress } from "../../shared/report";

const COUNT = 1000;
const SUM = (COUNT * (COUNT + 1)) / 2;
const RESULT = "totals";

// The option and NOFOLD keep the compiler from moving the work off Thor, or doing it itself.
const ECL = `#OPTION('pickBestEngine', FALSE);
numbers := DATASET(${COUNT}, TRANSFORM({UNSIGNED4 n}, SELF.n := COUNTER), DISTRIBUTED);
shuffled := NOFOLD(DISTRIBUTE(NOFOLD(numbers), HASH32(n)));
OUTPUT(TABLE(shuffled, {UNSIGNED4 items := COUNT(GROUP), UNSIGNED4 total := SUM(GROUP, n)}), NAMED('${RESULT}'));
`;

const FINAL_STATES = ["completed", "failed", "aborted"];
/** Long enough for an ECL Watch that has exited to start again. */
const ABORT_TIMEOUT_MS = 60_000;

const exception = z.object({ Severity: z.string().nullish(), Message: z.string().nullish() });
const workunit = z.object({
  State: z.string(),
  Exceptions: z.object({ ECLException: z.array(exception).default([]) }).nullish(),
});
type Workunit = z.output<typeof workunit>;
const rows = z.object({ Row: z.array(z.object({ items: z.coerce.number(), total: z.coerce.number() })) });
// HPCC 10.6.12 nests the rows under the result's name, but ESP can also give them with no name.
const result = z
  .object({ [RESULT]: rows })
  .transform((named) => named[RESULT])
  .or(rows);

export interface JobOutcome {
  readonly engine: string;
  readonly workunit: string | null;
  readonly exitCode: ExitCode;
  readonly message: string;
}

async function waitForEnd(service: WorkunitsService, Wuid: string, on: string, signal: AbortSignal): Promise<Workunit> {
  let info: Workunit = { State: "" };
  const hasEnded = async (): Promise<boolean> => {
    const before = info.State;
    const answer = await retryingOutages(() => service.WUInfo({ Wuid, IncludeExceptions: true }), signal);
    info = workunit.parse(answer.Workunit);
    if (info.State !== before) progress(`${on} ${Wuid}: ${info.State}`);
    return FINAL_STATES.includes(info.State);
  };
  await pollUntil(Infinity, hasEnded, signal);
  return info;
}

/** Returns a message if the job did not complete, or gave a wrong answer. */
async function checkResult(
  service: WorkunitsService,
  Wuid: string,
  { State, Exceptions }: Workunit,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (State !== "completed") {
    const errors = (Exceptions?.ECLException ?? []).filter(({ Severity }) => /error|alert/i.test(Severity ?? ""));
    return `The job ended as ${State}. ${errors.map(({ Message }) => Message).join(" ")}`.trim();
  }
  const request = { Wuid, ResultName: RESULT, Start: 0, Count: 2, SuppressXmlSchema: true };
  const { Result } = await retryingOutages(() => service.WUResult(request), signal);
  const answer = JSON.stringify(result.safeParse(Result).data?.Row ?? Result);
  const expected = JSON.stringify([{ items: COUNT, total: SUM }]);
  return answer === expected ? undefined : `The answer is ${answer}, and should be ${expected}.`;
}

/** Left in the queue, a job would keep asking for nodes. */
async function abort(eclWatch: EclWatch, Wuid: string): Promise<string> {
  const deadline = AbortSignal.timeout(ABORT_TIMEOUT_MS);
  return retryingOutages(() => workunitsAt(eclWatch, deadline).WUAbort({ Wuids: { Item: [Wuid] } }), deadline).then(
    () => "The job was aborted.",
    () => "The job could not be aborted, and may still be queued. Abort it in ECL Watch.",
  );
}

function whyEnded(error: unknown, signal: AbortSignal): Pick<JobOutcome, "exitCode" | "message"> {
  // A request that the signal cut short is no sign of an outage.
  const cutShort = signal.aborted && isTimeout(error instanceof Outage ? error.cause : error);
  const reason: unknown = cutShort ? signal.reason : error;
  return {
    exitCode: reason instanceof Failure ? reason.exitCode : EXIT.faulty,
    message: isTimeout(reason)
      ? "It did not finish in time. Run `hpcc-aks status`, or raise --timeout."
      : explain(reason).replace(/(?<![.)])$/, "."),
  };
}

export async function runEclJob(eclWatch: EclWatch, engine: string, signal: AbortSignal): Promise<JobOutcome> {
  const service = workunitsAt(eclWatch, signal);
  let Wuid: string | undefined;
  let ended: Workunit | undefined;
  try {
    ({ Wuid } = (await service.WUCreateAndUpdate({ Jobname: "hpcc-aks verify", QueryText: ECL })).Workunit);
    await service.WUSubmit({ Wuid, Cluster: engine });
    ended = await waitForEnd(service, Wuid, engine, signal);
    const fault = await checkResult(service, Wuid, ended, signal);
    const message = fault ?? `It counted ${COUNT} numbers and summed them to ${SUM}.`;
    return { engine, workunit: Wuid, exitCode: fault === undefined ? EXIT.success : EXIT.faulty, message };
  } catch (error) {
    const { exitCode, message } = whyEnded(error, signal);
    const fate = Wuid === undefined || ended ? "" : ` ${await abort(eclWatch, Wuid)}`;
    return { engine, workunit: Wuid ?? null, exitCode, message: message + fate };
  }
}
