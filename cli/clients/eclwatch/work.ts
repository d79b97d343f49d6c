// The ECL jobs and sprays that have not ended.
import { FileSprayService } from "@hpcc-js/comms";
import { z } from "zod";
import { connection, type EclWatch, workunitsAt } from "./client";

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

export async function unfinishedWork(eclWatch: EclWatch, deadline: AbortSignal): Promise<Work[]> {
  const all = await Promise.all([eclJobs(eclWatch, deadline), sprayJobs(eclWatch, deadline)]);
  // A job whose state changes between two requests is listed twice.
  return [...new Map(all.flat().map((work) => [work.id, work])).values()];
}

export function describeWork({ id, state, engine, owner, name }: Work): string {
  return `${id} ${state} on ${engine}${owner && `, by ${owner}`}${name && `: ${name}`}`;
}
