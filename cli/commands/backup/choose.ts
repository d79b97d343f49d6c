// Which backup to restore, and whether this stack can take it.
import coerce from "semver/functions/coerce";
import lt from "semver/functions/lt";
import { Failure } from "../../shared/failure";
import type { DeployedStack } from "../../stack/deployment";
import type { Backup, Manifest } from "./catalogue";

export type CompleteBackup = Backup & { readonly manifest: Manifest };

const isComplete = (backup: Backup): backup is CompleteBackup => backup.manifest !== null;

/** @param typed The start of an id. If it is left out, the latest complete backup is chosen. */
export function chooseBackup(backups: readonly Backup[], account: string, typed?: string): CompleteBackup {
  const start = typed?.trim().toLowerCase();
  if (start === undefined || start === "latest") {
    const latest = backups.findLast(isComplete);
    if (latest === undefined) throw new Failure(`The account ${account} holds no complete backup.`);
    return latest;
  }
  const [found, ...others] = start === "" ? [] : backups.filter(({ id }) => id.startsWith(start));
  if (found === undefined || others.length > 0)
    throw new Failure(
      `${found ? "More than one" : "No"} backup in ${account} has an id that starts with "${start}". \`hpcc-aks backup list\` shows them.`,
    );
  if (!isComplete(found))
    throw new Failure(`The backup ${found.id} is incomplete: it failed, or could not read a file.`);
  return found;
}

export function requireFit({ id, manifest }: CompleteBackup, deployment: DeployedStack): void {
  const accounts = deployment.planes.find(({ category }) => category === "data")?.devices.length;
  const ours = coerce(deployment.data_hpcc_version);
  const theirs = coerce(manifest.hpcc_version);
  const faults = [
    accounts !== manifest.data_accounts &&
      `Its files are spread over ${manifest.data_accounts} data accounts, and this stack has ${accounts ?? 0}, so HPCC would not find them. Restore into a new stack with storage_data_accounts ${manifest.data_accounts}.`,
    ours &&
      theirs &&
      lt(ours, theirs) &&
      `HPCC ${theirs.version} wrote it, and this stack runs the older ${ours.version}. Run \`hpcc-aks upgrade ${theirs.version}\` first.`,
  ].filter((fault) => typeof fault === "string");
  if (faults.length > 0) throw new Failure([`The backup ${id} does not fit this stack.`, ...faults].join(" "));
}
