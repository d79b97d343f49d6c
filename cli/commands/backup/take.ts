// `hpcc-aks backup`
import { BACKUP_JOBS, runningJobs } from "../../../components/features/backup/in-cluster";
import { backupStanding } from "../../../components/features/backup/standing";
import { pollUntil } from "../../../components/util/retry";
import { type LoginOptions, openEclWatch } from "../../clients/eclwatch/open";
import { waitForWork } from "../../clients/eclwatch/work";
import { connectKubernetes } from "../../clients/kubernetes/client";
import { HOW_TO_START, startAndWait, stopAndWait } from "../../clients/kubernetes/hpcc";
import { explain, withState } from "../../shared/failure";
import { type OnlineOptions, untilInterrupted } from "../../shared/options";
import { progress, type Report, withProgress } from "../../shared/report";
import { openHpcc } from "../../stack/deployment";
import { backupId } from "./catalogue";
import { chooseRepository, DamagedFiles, type ResticRepository, runRestic, UnreadableFile } from "./repository";
import { readRestoreLock, refuseDuringRestore } from "./restore-lock";

export interface BackupOptions extends OnlineOptions, LoginOptions {
  readonly stop?: boolean;
  readonly waitForJobs?: boolean;
  readonly acceptShrink?: boolean;
}

/** The first backup makes restic's repository. If two did so at once, their keys would differ, and neither would open it. */
async function waitForFirstBackup({ hpcc, namespace }: ResticRepository, signal: AbortSignal): Promise<void> {
  const { call } = await connectKubernetes(hpcc.kubeconfig, signal);
  const mayStart = async (): Promise<boolean> =>
    (await backupStanding(call, namespace, Date.now())).last_success !== null ||
    !(await runningJobs(call, hpcc.namespace)).some((job) => job.startsWith(`${BACKUP_JOBS.take}-`));
  if (await mayStart()) return;
  await withProgress("Waiting for the first backup, which is running", () => pollUntil(Infinity, mayStart, signal));
}

async function runBackupJob(
  into: ResticRepository,
  doing: string,
  { exact = false, acceptShrink = false }: { readonly exact?: boolean; readonly acceptShrink?: boolean },
  signal: AbortSignal,
): Promise<string> {
  const env = { EXACT: String(exact), ACCEPT_SHRINK: String(acceptShrink) };
  await waitForFirstBackup(into, signal);
  try {
    return backupId(await runRestic(into, doing, { cronJob: BACKUP_JOBS.take, env, keep: true }, signal));
  } catch (error) {
    if (error instanceof DamagedFiles) error.message += " Write each again or delete it, and back up once more.";
    throw error;
  }
}

/** Takes an online backup, so that the exact one has little left to copy. Running jobs may delete files meanwhile. */
export async function copyAhead(repository: ResticRepository, signal: AbortSignal): Promise<void> {
  const doing = "Taking an online backup first, to keep the stop short";
  await runBackupJob(repository, doing, {}, signal).catch((error: unknown) => {
    if (!(error instanceof UnreadableFile || error instanceof DamagedFiles)) throw error;
  });
}

async function startAgain({ hpcc }: ResticRepository): Promise<void> {
  const uninterrupted = new AbortController().signal;
  await withState(`HPCC may still be stopped. ${HOW_TO_START}`, uninterrupted, async () => {
    // A restore that began meanwhile has ended our Job, and needs HPCC stopped.
    if ((await readRestoreLock(hpcc, uninterrupted)) === undefined) await startAndWait(hpcc, "HPCC", uninterrupted);
  });
}

/** Stops HPCC, takes an exact backup, and starts HPCC again even if that fails. Returns the backup's id. */
export async function backUpStopped(
  repository: ResticRepository,
  signal: AbortSignal,
  acceptShrink = false,
): Promise<string> {
  try {
    await stopAndWait(repository.hpcc, signal);
    return await runBackupJob(repository, "Backing up the stopped HPCC", { exact: true, acceptShrink }, signal);
  } catch (error) {
    // Show this error now, because a failure to start HPCC would replace it.
    progress(explain(signal.reason ?? error));
    throw error;
  } finally {
    await startAgain(repository);
  }
}

export async function backup(options: BackupOptions): Promise<Report> {
  const hpcc = await openHpcc(options);
  const repository = chooseRepository(hpcc, { own: true });
  const exact = options.stop === true;
  const id = await untilInterrupted(async (signal) => {
    await refuseDuringRestore(hpcc, signal);
    if (!exact) return runBackupJob(repository, "Backing up while HPCC runs", options, signal);
    const eclWatch = options.waitForJobs === true ? await openEclWatch(hpcc, options, signal) : undefined;
    await copyAhead(repository, signal);
    if (eclWatch) await waitForWork(hpcc, eclWatch, "wait", options, signal);
    return backUpStopped(repository, signal, options.acceptShrink);
  });
  return {
    json: { id, account: repository.account, exact },
    lines: [`The ${exact ? "exact " : ""}backup ${id} is in ${repository.account}.`],
  };
}
