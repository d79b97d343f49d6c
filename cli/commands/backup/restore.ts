// `hpcc-aks restore`
import { connectKubernetes } from "../../clients/kubernetes/client";
import { HOW_TO_START, liveHpccPods, startAndWait, stopAndWait } from "../../clients/kubernetes/hpcc";
import { confirm, type ConfirmOptions, requireTerminalOrYes } from "../../shared/confirm";
import { Failure, withState } from "../../shared/failure";
import { type StackOptions, untilInterrupted } from "../../shared/options";
import { type Report, table, withProgress } from "../../shared/report";
import { openHpcc } from "../../stack/deployment";
import { chooseBackup, type CompleteBackup, readableTime, requireFit } from "./catalogue";
import { COUNTED, type DaliCounts, prepareRestoredDali } from "./dali";
import { chooseRepository, listBackups, type ResticRepository, runRestic, type SourceOptions } from "./repository";
import { beginRestore, endRestore, readRestoreLock, type RestoreLock } from "./restore-lock";

export interface RestoreOptions extends StackOptions, SourceOptions, ConfirmOptions {
  readonly ignoreCounts?: boolean;
}

function whatIsReplaced({ hpcc, account }: ResticRepository, { id, time, manifest }: CompleteBackup): string[] {
  const { planes, exact, hpcc_version: version } = manifest;
  return [
    `The ${exact ? "exact" : "online"} backup ${id} in ${account} was taken at ${readableTime(time)}, of HPCC ${version}.`,
    `It holds ${COUNTED.map((what) => `${manifest[what]} ${what}`).join(", ")}.`,
    `It replaces these planes of the stack ${hpcc.stack.name}: ${planes.join(", ")}.`,
    ...(planes.includes("data-1") ? [] : ["It holds no data plane, so the files' contents stay as they are now."]),
    "All that they hold now is lost, and HPCC stops meanwhile, which ends running jobs.",
  ];
}

async function chooseAndCheck(
  repository: ResticRepository,
  typed: string | undefined,
  unfinished: RestoreLock | undefined,
  options: RestoreOptions,
  signal: AbortSignal,
): Promise<CompleteBackup> {
  const { hpcc, account } = repository;
  const unfinishedId = unfinished?.account === account ? unfinished.backup : undefined;
  const backup = chooseBackup(await listBackups(repository, signal), account, typed ?? unfinishedId);
  requireFit(backup, hpcc);
  await confirm(whatIsReplaced(repository, backup), options, signal);
  if (backup.id !== unfinishedId)
    await runRestic(repository, "Checking every byte of the backup", { args: ["check", backup.snapshot] }, signal);
  return backup;
}

function comparison({ manifest }: CompleteBackup, counts: DaliCounts): string[] {
  return table([["", "Backup", "Restored"], ...COUNTED.map((what) => [what, manifest[what], counts[what]])]);
}

async function replaceData(
  repository: ResticRepository,
  backup: CompleteBackup,
  { ignoreCounts }: RestoreOptions,
  signal: AbortSignal,
): Promise<DaliCounts> {
  const { hpcc } = repository;
  const { id, snapshot, manifest } = backup;
  await withProgress("Suspending the backup CronJob", () => beginRestore(repository, id, signal));
  await stopAndWait(hpcc, signal);
  await runRestic(repository, "Restoring the planes", { args: ["restore", snapshot, ...manifest.planes] }, signal);
  const kubernetes = await connectKubernetes(hpcc.kubeconfig, signal);
  if ((await liveHpccPods(kubernetes, hpcc.namespace)).length > 0)
    throw new Failure("Something started HPCC meanwhile, so Dali may hold the old store.");
  // Start only Dali, so that no user or job can use its store before it is checked.
  await startAndWait(hpcc, "Dali", signal);
  const counts = await withProgress("Counting what Dali holds", () => prepareRestoredDali(kubernetes, hpcc.namespace));
  if (ignoreCounts !== true && COUNTED.some((what) => counts[what] < manifest[what])) {
    await stopAndWait(hpcc, signal);
    const remedy = "Restore another backup, or pass --ignore-counts to start HPCC with this one.";
    throw new Failure(
      ["Dali holds less than the backup's manifest says.", ...comparison(backup, counts), remedy].join("\n"),
    );
  }
  // Release the lock before users can write. Otherwise the next `restore` would start over and erase their work.
  await endRestore(repository, signal);
  return counts;
}

export async function restore(typed: string | undefined, options: RestoreOptions): Promise<Report> {
  requireTerminalOrYes(options);
  const hpcc = await openHpcc(options);
  return untilInterrupted(async (signal) => {
    const chosen = chooseRepository(hpcc, options);
    const unfinished = await readRestoreLock(hpcc, signal);
    // With no id, an unfinished restore continues from the repository in which it began.
    const beganInOwn = typed === undefined && unfinished !== undefined && unfinished.account !== chosen.account;
    const repository = beganInOwn ? chooseRepository(hpcc, { own: true }) : chosen;
    const stopped = "The restore is unfinished, and HPCC stays stopped. Run `hpcc-aks restore` again to finish.";

    const backup = await withState(unfinished ? stopped : "Nothing was changed.", signal, () =>
      chooseAndCheck(repository, typed, unfinished, options, signal),
    );
    const counts = await withState(stopped, signal, () => replaceData(repository, backup, options, signal));
    await withState(`The data is restored and checked, so do not restore again. ${HOW_TO_START}`, signal, () =>
      startAndWait(hpcc, "HPCC", signal),
    );
    return {
      json: { id: backup.id, account: repository.account, manifest: backup.manifest, counts },
      lines: [`The backup ${backup.id} is restored, and HPCC runs.`, ...comparison(backup, counts)],
    };
  });
}
