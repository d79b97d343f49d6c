// The one way to stop a cluster, for the watcher and for `hpcc-aks stop`, and the way back from it.
import { join } from "node:path";
import { podScript } from "../../scripts/files";
import { runInImage } from "../../scripts/hpcc-pods";
import type { Call } from "../../scripts/objects";
import { closeEntrances, resumeHpcc, stopHpcc } from "../../scripts/workloads";
import { messageOf, textsAmong } from "../../util/values";
import { backUpIfDue, endBackupAtStop, isRestoring, runningJobs } from "../backup/in-cluster";
import { isAhead, type Notes, readNotes, timeIn, writeNotes } from "./notes";

export const STATES_SCRIPT = join(__dirname, "scripts", "workunit-states.sh");
/** It is renewed several times within this, so that one lost request does not end it. */
export const LEASE_MINUTES = 2;

export interface Place {
  readonly call: Call;
  readonly namespace: string;
}

export interface Stop extends Place {
  readonly minuteMs: number;
  readonly say: (step: string) => void;
  /** Gives the work that must end first. Without it, running jobs are ended and no backup is taken. */
  readonly look?: () => Promise<readonly string[]>;
  /** The hold, now past, that the decision to stop rests on. Null overrides any hold. */
  readonly hold: string | undefined | null;
  /** A backup that began after this time makes another needless. */
  readonly lastWork: number;
  /** Returns once Azure has accepted the request. */
  readonly stopCluster: () => Promise<void>;
  readonly signal?: AbortSignal;
}

/** Nothing has failed: something needs HPCC after all. */
export class CalledOff extends Error {
  constructor(
    message: string,
    /** Whether it is work, after whose end the stop may be tried again. */
    readonly isWork = false,
  ) {
    super(message);
  }
}

/** Gives a message while a restore is unfinished. Only that restore may then start HPCC. */
export async function unfinishedRestore({ call, namespace }: Place): Promise<string | undefined> {
  return (await isRestoring(call, namespace))
    ? "A restore is unfinished. If none is running, run `hpcc-aks restore` again."
    : undefined;
}

/** The work that HPCC itself knows nothing of. */
export async function otherWork(place: Place): Promise<string[]> {
  const jobs = await runningJobs(place.call, place.namespace);
  return textsAmong(await unfinishedRestore(place), ...jobs.map((job) => `The Job ${job} runs.`));
}

async function workunitStates({ call, namespace }: Place): Promise<string | undefined> {
  return runInImage(call, namespace, podScript(STATES_SCRIPT));
}

/**
 * A `call` that works only while the notes record this stop. A stop can outlive its lease, as on a laptop that falls
 * asleep, and must not then go on to stop an HPCC that someone has started again.
 */
function whileRecorded({ call, namespace }: Place, begun: Notes): Call {
  return async (...request) => {
    if ((await readNotes(call, namespace)).stop_began !== begun.stop_began)
      throw new CalledOff("This stop was silent for too long, and someone has taken over from it.");
    return call(...request);
  };
}

/**
 * @param ownCall From `whileRecorded`.
 * @param states Those of the workunits, from before the last look at the work.
 */
async function takeSteps(stop: Stop, ownCall: Call, states: string | undefined): Promise<string | undefined> {
  const { call, namespace, look, say } = stop;
  const goOn = async (): Promise<void> => {
    stop.signal?.throwIfAborted();
    const { hold } = await readNotes(ownCall, namespace);
    if (hold !== (stop.hold ?? undefined)) throw new CalledOff("Someone has asked for the cluster to stay awake.");
    const restore = await unfinishedRestore(stop);
    if (restore !== undefined) throw new CalledOff(restore);
  };
  await goOn();
  if (look) {
    say("Closing ECL Watch, the query service and the scheduler");
    if (!(await closeEntrances(ownCall, namespace))) throw new Error("ECL Watch's pod did not stop in time.");
    // No job can be submitted now. One that has come since the look, in whatever state, has changed the digest.
    if (states !== (await workunitStates(stop))) throw new CalledOff("A job arrived at the last moment.", true);
    await goOn();
  }
  say("Stopping HPCC, and waiting for Dali to save its store");
  if (!(await stopHpcc(ownCall, namespace))) throw new Error("Dali did not finish saving its store.");
  if (look) say("Taking a backup, if one is due");
  // The data is no safer in a cluster that runs on, so a backup that fails ends no stop.
  const failure = look && (await backUpIfDue(call, namespace, stop.lastWork, goOn));
  await writeNotes(call, namespace, { failure: failure ?? null });
  await goOn();
  say("Asking Azure to stop the cluster");
  await stop.stopCluster();
  return failure;
}

async function whileLeased<T>({ call, namespace, minuteMs }: Stop, work: () => Promise<T>): Promise<T> {
  const renew = (ms: number): Promise<unknown> =>
    writeNotes(call, namespace, { stop_lease: timeIn(ms) }).catch(() => undefined);
  let renewing: Promise<unknown> | undefined;
  // One at a time, so that they do not pile up at an API server that is slow already.
  const timer = setInterval(() => {
    renewing ??= renew(LEASE_MINUTES * minuteMs).finally(() => (renewing = undefined));
  }, minuteMs / 3);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await renewing;
    // From here on, the cluster's state in Azure says whether HPCC may start.
    await renew(0);
  }
}

/**
 * Stops HPCC in order, takes a backup if one is due, and asks Azure to stop the cluster. Gives a warning, if there is one.
 * If it rejects, the caller must see to `resumeAfterStop`.
 */
export async function stopInOrder(stop: Stop): Promise<string | undefined> {
  const { call, namespace, look, minuteMs } = stop;
  const states = look && (await workunitStates(stop));
  const [work] = look ? [...(await look()), ...(await otherWork(stop))] : [];
  if (work !== undefined) throw new CalledOff(work, true);
  if (isAhead((await readNotes(call, namespace)).stop_lease)) throw new CalledOff("Another stop is under way.");
  const mark = { stop_began: timeIn(0), stop_lease: timeIn(LEASE_MINUTES * minuteMs) };
  const begun = await writeNotes(call, namespace, { ...mark, ...(stop.hold === null && { hold: null }) });
  const ownCall = whileRecorded(stop, begun);
  try {
    return await whileLeased({ ...stop, call: ownCall }, () => takeSteps(stop, ownCall, states));
  } catch (error) {
    if (!(error instanceof CalledOff) && stop.signal?.aborted !== true)
      await writeNotes(call, namespace, { failure: `A stop failed. ${messageOf(error)}` }).catch(() => undefined);
    throw error;
  }
}

/**
 * Starts the HPCC that a stop has left stopped, and says whether its pods were ready in time. Call it only once the
 * lease has passed, and Azure is not stopping the cluster.
 */
export async function resumeAfterStop({ call, namespace }: Place): Promise<boolean> {
  const notes = await readNotes(call, namespace);
  if (notes.stop_began === undefined) return true;
  // This calls off the stop, should it be alive after all.
  await writeNotes(call, namespace, { stop_began: timeIn(0) });
  await endBackupAtStop(call, namespace);
  // A restore starts HPCC itself, once the data is whole.
  const isReady = (await isRestoring(call, namespace)) || (await resumeHpcc(call, namespace));
  // A stop that has begun meanwhile keeps its record.
  if (!isAhead((await readNotes(call, namespace)).stop_lease))
    await writeNotes(call, namespace, { stop_began: null, stop_lease: null });
  return isReady;
}
