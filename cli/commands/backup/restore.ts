// `hpcc-aks restore`
import { HOW_TO_START, livePods, start, stop } from "../../clients/kubernetes/hpcc";
import { openSite } from "../../clients/kubernetes/site";
import { confirm, type ConfirmOptions, requireSomeoneToAsk } from "../../shared/confirm";
import { Failure, withState } from "../../shared/failure";
import { untilInterrupted } from "../../shared/interrupt";
import type { StackOptions } from "../../shared/options";
import { type Report, table, withProgress } from "../../shared/report";
import { readableTime } from "./catalogue";
import { chooseBackup, requireFit, type WholeBackup } from "./choose";
import { COUNTED, type Counts, prepareRestoredDali } from "./dali";
import { beginRestore, endRestore, type Mark, readMark } from "./mark";
import { listBackups, type Repository, repositoryOf, runRestic, type SourceOptions } from "./repository";

export interface RestoreOptions extends StackOptions, SourceOptions, ConfirmOptions {
  readonly ignoreCounts?: boolean;
}

function whatIsReplaced({ site, account }: Repository, { id, time, manifest }: WholeBackup): string[] {
  const { planes, exact, hpcc_version: version } = manifest;
  return [
    `The ${exact ? "exact" : "online"} backup ${id} in ${account} was taken at ${readableTime(time)}, of HPCC ${version}.`,
    `It holds ${COUNTED.map((what) => `${manifest[what]} ${what}`).join(", ")}.`,
    `It replaces these planes of the stack ${site.stack.name}: ${planes.join(", ")}.`,
    ...(planes.includes("data-1") ? [] : ["It holds no data plane, so the files' contents stay as they are now."]),
    "All that they hold now is lost, and HPCC stops meanwhile, which ends running jobs.",
  ];
}

async function prepare(
  repository: Repository,
  typed: string | undefined,
  unfinished: Mark | undefined,
  options: RestoreOptions,
  signal: AbortSignal,
): Promise<WholeBackup> {
  const { site, account } = repository;
  const begun = unfinished?.account === account ? unfinished.backup : undefined;
  const backup = chooseBackup(await listBackups(repository, signal), account, typed ?? begun);
  requireFit(backup, site.deployment);
  await confirm(whatIsReplaced(repository, backup), options, signal);
  if (backup.id !== begun)
    await runRestic(repository, "Checking every byte of the backup", { args: ["check", backup.snapshot] }, signal);
  return backup;
}

function comparison({ manifest }: WholeBackup, counts: Counts): string[] {
  return table([["", "Backup", "Restored"], ...COUNTED.map((what) => [what, manifest[what], counts[what]])]);
}

async function replaceData(
  repository: Repository,
  backup: WholeBackup,
  { ignoreCounts }: RestoreOptions,
  signal: AbortSignal,
): Promise<Counts> {
  const { site } = repository;
  const { id, snapshot, manifest } = backup;
  await withProgress("Suspending the backup CronJob", () => beginRestore(repository, id, signal));
  await stop(site, signal);
  await runRestic(repository, "Restoring the planes", { args: ["restore", snapshot, ...manifest.planes] }, signal);
  if ((await livePods(site, signal)).length > 0)
    throw new Failure("Something started HPCC meanwhile, so Dali may hold the old store.");
  // Alone, so that no user and no job meets a store that is not yet checked.
  await start(site, "Dali", signal);
  const counts = await withProgress("Counting what Dali holds", () => prepareRestoredDali(site, signal));
  if (ignoreCounts !== true && COUNTED.some((what) => counts[what] < manifest[what])) {
    await stop(site, signal);
    const remedy = "Restore another backup, or pass --ignore-counts to start HPCC with this one.";
    throw new Failure(
      ["Dali holds less than the backup's manifest says.", ...comparison(backup, counts), remedy].join("\n"),
    );
  }
  // Before any user can write, since an unfinished restore is done again from its start.
  await endRestore(repository, signal);
  return counts;
}

export async function restore(typed: string | undefined, options: RestoreOptions): Promise<Report> {
  requireSomeoneToAsk(options);
  const site = await openSite(options);
  return untilInterrupted(async (signal) => {
    const chosen = repositoryOf(site, options);
    const unfinished = await readMark(site, signal);
    // With no id, it goes on in the repository where it began.
    const goesOnInOwn = typed === undefined && unfinished !== undefined && unfinished.account !== chosen.account;
    const repository = goesOnInOwn ? repositoryOf(site, { own: true }) : chosen;
    const stopped = "The restore is unfinished, and HPCC stays stopped. Run `hpcc-aks restore` again to finish.";

    const backup = await withState(unfinished ? stopped : "Nothing was changed.", signal, () =>
      prepare(repository, typed, unfinished, options, signal),
    );
    const counts = await withState(stopped, signal, () => replaceData(repository, backup, options, signal));
    await withState(`The data is restored and checked, so do not restore again. ${HOW_TO_START}`, signal, () =>
      start(site, "HPCC", signal),
    );
    return {
      json: { id: backup.id, account: repository.account, manifest: backup.manifest, counts },
      lines: [`The backup ${backup.id} is restored, and HPCC runs.`, ...comparison(backup, counts)],
    };
  });
}
