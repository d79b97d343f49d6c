// One small ECL job, from submission to its checked answer.
import type { WorkunitsService } from "@hpcc-js/comms";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { explain } from "../failure";
import { progress } from "../report";
import { type EclWatch, workunitsAt } from "./eclwatch";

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
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
const ABORT_TIMEOUT_MS = 10_000;

const exception = z.object({ Severity: z.string().nullish(), Message: z.string().nullish() });
const workunit = z.object({
  State: z.string(),
  Exceptions: z.object({ ECLException: z.array(exception).default([]) }).nullish(),
});
type Workunit = z.output<typeof workunit>;
const rows = z.object({ Row: z.array(z.object({ items: z.coerce.number(), total: z.coerce.number() })) });
// ESP nests the rows under the result's name, if it passes one to its writer.
const result = z.union([rows, z.object({ [RESULT]: rows }).transform((named) => named[RESULT])]);

export interface JobOutcome {
  readonly engine: string;
  readonly workunit: string | null;
  readonly ok: boolean;
  readonly message: string;
}

async function finished(
  service: WorkunitsService,
  Wuid: string,
  label: string,
  signal: AbortSignal,
): Promise<Workunit> {
  let shown = "";
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const info = workunit.parse((await service.WUInfo({ Wuid, IncludeExceptions: true })).Workunit);
    if (info.State !== shown) progress(`${label}: ${(shown = info.State)}`);
    if (FINAL_STATES.includes(info.State)) return info;
    await sleep(pause, undefined, { signal });
  }
}

/** What is wrong with the job's ending or its answer, if anything. */
async function faultOf(
  service: WorkunitsService,
  Wuid: string,
  { State, Exceptions }: Workunit,
): Promise<string | undefined> {
  if (State !== "completed") {
    const errors = (Exceptions?.ECLException ?? []).filter(({ Severity }) => /error|alert/i.test(Severity ?? ""));
    return `The job ended as ${State}. ${errors.map(({ Message }) => Message).join(" ")}`.trim();
  }
  const { Result } = await service.WUResult({ Wuid, ResultName: RESULT, Start: 0, Count: 2, SuppressXmlSchema: true });
  const answer = JSON.stringify(result.safeParse(Result).data?.Row ?? Result);
  const expected = JSON.stringify([{ items: COUNT, total: SUM }]);
  return answer === expected ? undefined : `The answer is ${answer}, and should be ${expected}.`;
}

export async function runJob(eclWatch: EclWatch, engine: string, deadline: AbortSignal): Promise<JobOutcome> {
  const service = workunitsAt(eclWatch, deadline);
  let Wuid: string | undefined;
  const outcome = (ok: boolean, message: string): JobOutcome => ({ engine, workunit: Wuid ?? null, ok, message });
  try {
    ({ Wuid } = (await service.WUCreateAndUpdate({ Jobname: "hpcc-aks verify", QueryText: ECL })).Workunit);
    await service.WUSubmit({ Wuid, Cluster: engine });
    const fault = await faultOf(service, Wuid, await finished(service, Wuid, `${engine} ${Wuid}`, deadline));
    return outcome(fault === undefined, fault ?? `It counted ${COUNT} numbers and summed them to ${SUM}.`);
  } catch (error) {
    if (!deadline.aborted || Wuid === undefined) return outcome(false, explain(error));
    // Left in the queue, the job would keep asking for nodes.
    const fate = await workunitsAt(eclWatch, AbortSignal.timeout(ABORT_TIMEOUT_MS))
      .WUAbort({ Wuids: { Item: [Wuid] } })
      .then(
        () => "was aborted",
        () => "could not be aborted",
      );
    return outcome(false, `It did not finish in time, and ${fate}. Run \`hpcc-aks status\`, or raise --timeout.`);
  }
}
