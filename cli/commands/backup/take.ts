// `hpcc-aks backup`
import { BACKUP_JOBS } from "../../../components/features/backup/plan";
import { HOW_TO_START, start, stop } from "../../clients/kubernetes/hpcc";
import { openSite } from "../../clients/kubernetes/site";
import { type LoginOptions, openEclWatch } from "../../clients/eclwatch/open";
import { waitForWork } from "../../clients/eclwatch/wait";
import { explain, withState } from "../../shared/failure";
import { untilInterrupted } from "../../shared/interrupt";
import type { OnlineOptions } from "../../shared/options";
import { progress, type Report } from "../../shared/report";
import { idOf } from "./catalogue";
import { readMark, refuseDuringRestore } from "./mark";
import { type Repository, repositoryOf, runRestic, UnreadableFile } from "./repository";

export interface BackupOptions extends OnlineOptions, LoginOptions {
  readonly stop?: boolean;
  readonly waitForJobs?: boolean;
}

async function take(repository: Repository, doing: string, exact: boolean, signal: AbortSignal): Promise<string> {
  const request = { cronJob: BACKUP_JOBS.take, env: { EXACT: String(exact) }, keep: true };
  return idOf(await runRestic(repository, doing, request, signal));
}

/** Keeps the stop for an exact backup short. A file that jobs delete under it is no obstacle to that one. */
export async function copyAhead(repository: Repository, signal: AbortSignal): Promise<void> {
  await take(repository, "Taking an online backup first, to keep the stop short", false, signal).catch(
    (error: unknown) => {
      if (!(error instanceof UnreadableFile)) throw error;
    },
  );
}

async function startAgain({ site }: Repository): Promise<void> {
  const never = new AbortController().signal;
  await withState(`HPCC may still be stopped. ${HOW_TO_START}`, never, async () => {
    // A restore that began meanwhile has ended our Job, and needs HPCC stopped.
    if ((await readMark(site, never)) === undefined) await start(site, "HPCC", never);
  });
}

/** Gives the backup's id. */
export async function backUpStopped(repository: Repository, signal: AbortSignal): Promise<string> {
  try {
    await stop(repository.site, signal);
    return await take(repository, "Backing up the stopped HPCC", true, signal);
  } catch (error) {
    // A failure to start would hide it.
    progress(explain(signal.reason ?? error));
    throw error;
  } finally {
    await startAgain(repository);
  }
}

export async function backup(options: BackupOptions): Promise<Report> {
  const site = await openSite(options);
  const repository = repositoryOf(site, { own: true });
  const exact = options.stop === true;
  const id = await untilInterrupted(async (signal) => {
    await refuseDuringRestore(site, signal);
    if (!exact) return take(repository, "Backing up while HPCC runs", false, signal);
    const eclWatch = options.waitForJobs === true ? await openEclWatch(site, options, signal) : undefined;
    await copyAhead(repository, signal);
    if (eclWatch) await waitForWork(site, eclWatch, "wait", options, signal);
    return backUpStopped(repository, signal);
  });
  return {
    json: { id, account: repository.account, exact },
    lines: [`The ${exact ? "exact " : ""}backup ${id} is in ${repository.account}.`],
  };
}
