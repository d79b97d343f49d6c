// The ECL jobs and sprays that have not ended, and the wait until none would be lost by stopping HPCC.
import { FileSprayService } from "@hpcc-js/comms";
import { z } from "zod";
import { pollUntil } from "../../../components/util/retry";
import { Failure } from "../../shared/failure";
import { deadlineOf, type OnlineOptions } from "../../shared/options";
import { bullets, progress, withProgress } from "../../shared/report";
import type { DeployedHpcc } from "../../stack/deployment";
import { connectKubernetes, type KubernetesClient } from "../kubernetes/client";
import { connection, type EclWatch, retryingOutages, workunitsAt } from "./client";

export interface Work {
  readonly id: string;
  /** A blocked job has begun, and waits for Thor or for a file's lock. */
  readonly state: "running" | "blocked" | "queued";
  readonly engine: string;
  readonly owner: string;
  readonly name: string;
}

const PAGE_SIZE = 1000;
const ECL_STATES = {
  running: "running",
  compiling: "running",
  blocked: "blocked",
  submitted: "queued",
  compiled: "queued",
} as const;
const SPRAY_STATES = { started: "running", queued: "queued" } as const;
/** A workunit that was only to be compiled, as for a query, stays `compiled` for good. */
const ACTIONS_THAT_RUN = ["run", "unknown", ""];

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");
const workunit = z.object({ Wuid: z.string(), State: text, Cluster: text, Owner: text, Jobname: text, ActionEx: text });
const workunits = z.object({ Workunits: z.object({ ECLWorkunit: z.array(workunit) }).nullish() });
const spray = z.object({ ID: z.string(), User: text, JobName: text });
const sprays = z.object({ results: z.object({ DFUWorkunit: z.array(spray) }).nullish() });

async function eclJobs(eclWatch: EclWatch, deadline: AbortSignal): Promise<Work[]> {
  const service = workunitsAt(eclWatch, deadline);
  const found: Work[] = [];
  for (const [State, state] of Object.entries(ECL_STATES)) {
    const listed = workunits.parse(await service.WUQuery({ State, PageSize: PAGE_SIZE })).Workunits?.ECLWorkunit ?? [];
    for (const { Wuid, Cluster, Owner, Jobname, ActionEx } of listed) {
      if (State === "compiled" && !ACTIONS_THAT_RUN.includes(ActionEx)) continue;
      // The list still shows a job whose process has died. Opening the workunit marks it as failed.
      if (state !== "queued" && !((await service.WUInfo({ Wuid })).Workunit.State in ECL_STATES)) continue;
      found.push({ id: Wuid, state, engine: Cluster, owner: Owner, name: Jobname });
    }
  }
  return found;
}

async function sprayJobs(eclWatch: EclWatch, deadline: AbortSignal): Promise<Work[]> {
  const service = new FileSprayService(connection(eclWatch, deadline));
  const found: Work[] = [];
  for (const [StateReq, state] of Object.entries(SPRAY_STATES)) {
    const { results } = sprays.parse(await service.GetDFUWorkunits({ StateReq, PageSize: PAGE_SIZE }));
    for (const { ID, User, JobName } of results?.DFUWorkunit ?? [])
      found.push({ id: ID, state, engine: "dfu", owner: User, name: JobName });
  }
  return found;
}

export async function unfinishedWork(
  { engines }: DeployedHpcc,
  eclWatch: EclWatch,
  deadline: AbortSignal,
): Promise<Work[]> {
  const all = await Promise.all([eclJobs(eclWatch, deadline), sprayJobs(eclWatch, deadline)]);
  // A Roxie takes published queries only. A job that was sent to one stays queued for good, and no stop can harm it.
  const isStuck = ({ state, engine }: Work): boolean =>
    state === "queued" && engines.some(({ name, kind }) => name === engine && kind === "roxie");
  // A job whose state changes between two requests is listed twice.
  return [...new Map(all.flat().map((work) => [work.id, work])).values()].filter((work) => !isStuck(work));
}

export function describeWork({ id, state, engine, owner, name }: Work): string {
  return `${id} ${state} on ${engine}${owner && `, by ${owner}`}${name && `: ${name}`}`;
}

/** A job that is passing from one state to the next can be missing from the lists, so they must stay empty this long. */
const QUIET_MS = 2500;
const MOST_SHOWN = 10;

/** ECL Watch shows a job that has left its queue as queued until its pod starts, but it has a Kubernetes Job by then. */
async function withoutQueued(work: readonly Work[], { batch }: KubernetesClient, namespace: string): Promise<Work[]> {
  const { items } = await batch.listNamespacedJob({ namespace });
  const hasJob = ({ id }: Work): boolean => items.some(({ metadata }) => metadata?.name?.endsWith(id.toLowerCase()));
  return work.filter((each) => each.state !== "queued" || hasJob(each));
}

/** @param queued Pass `skip` if the queues are paused, because queued jobs would then never end. */
export function waitForWork(
  hpcc: DeployedHpcc,
  eclWatch: EclWatch,
  queued: "wait" | "skip",
  options: OnlineOptions,
  interrupt?: AbortSignal,
): Promise<void> {
  const deadline = deadlineOf(options);
  const signal = interrupt ? AbortSignal.any([deadline, interrupt]) : deadline;
  let shown = "";
  let quietSince: number | undefined;
  return withProgress("Waiting for jobs to end", async () => {
    const kubernetes = queued === "skip" ? await connectKubernetes(hpcc.kubeconfig, signal) : undefined;
    const isQuiet = async (): Promise<boolean> => {
      const asked = Date.now();
      const all = await retryingOutages(() => unfinishedWork(hpcc, eclWatch, signal), signal);
      const work = kubernetes ? await withoutQueued(all, kubernetes, hpcc.namespace) : all;
      const list = bullets(work.slice(0, MOST_SHOWN).map(describeWork)).join("\n");
      if (list !== "" && list !== shown) progress((shown = list));
      quietSince = work.length === 0 ? (quietSince ?? asked) : undefined;
      return asked - (quietSince ?? asked) >= QUIET_MS;
    };
    await pollUntil(Infinity, isQuiet, signal);
  }).catch((error: unknown) => {
    if (!deadline.aborted || shown === "") throw error;
    throw new Failure(
      `Jobs have not ended after ${options.timeout} seconds. Abort or delete them in ECL Watch, or raise --timeout.\n${shown}`,
    );
  });
}
