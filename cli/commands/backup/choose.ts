// Which backup to restore, and whether this stack can take it.
import coerce from "semver/functions/coerce";
import lt from "semver/functions/lt";
import { Failure } from "../../shared/failure";
import type { Deployment } from "../../stack/deployment";
import type { Backup, Manifest } from "./catalogue";

export type WholeBackup = Backup & { readonly manifest: Manifest };

const isWhole = (backup: Backup): backup is WholeBackup => backup.manifest !== null;

/** @param typed The start of an id. Left out, it is the latest that is complete. */
export function chooseBackup(backups: readonly Backup[], account: string, typed?: string): WholeBackup {
  const start = typed?.trim().toLowerCase();
  if (start === undefined || start === "latest") {
    const latest = backups.findLast(isWhole);
    if (latest === undefined) throw new Failure(`The account ${account} holds no complete backup.`);
    return latest;
  }
  const [found, ...others] = start === "" ? [] : backups.filter(({ id }) => id.startsWith(start));
  if (found === undefined || others.length > 0)
    throw new Failure(
      `${found ? "More than one" : "No"} backup in ${account} has an id that starts with "${start}". \`hpcc-aks backup list\` shows them.`,
    );
  if (!isWhole(found)) throw new Failure(`The backup ${found.id} is incomplete: it failed, or could not read a file.`);
  return found;
}

export function requireFit({ id, manifest }: WholeBackup, deployment: Deployment): void {
  const accounts = deployment.planes?.find(({ category }) => category === "data")?.devices.length;
  const [ours, theirs] = [deployment.data_hpcc_version, manifest.hpcc_version].map((version) => coerce(version));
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
