// The backups in a repository, from restic's snapshots and the tags that the backup Job gives them, and which to restore.
import coerce from "semver/functions/coerce";
import lt from "semver/functions/lt";
import { z } from "zod";
import { textsAmong } from "../../../components/util/values";
import { Failure } from "../../shared/failure";
import type { DeployedStack } from "../../stack/deployment";

const ID_LENGTH = 8;
const MANIFEST_FORMAT = 1;

const count = z.string().regex(/^\d+$/).transform(Number);
const manifest = z.object({
  format: count,
  hpcc_version: z.string(),
  data_accounts: count,
  planes: z
    .string()
    .regex(/^[a-z0-9-]+(\+[a-z0-9-]+)*$/)
    .transform((joined) => joined.split("+")),
  exact: z.stringbool(),
  workunits: count,
  files: count,
  queries: count,
});
const snapshots = z.array(
  z.object({
    id: z.string().regex(/^[0-9a-f]+$/),
    time: z.iso.datetime({ offset: true }),
    tags: z.array(z.string()).default([]),
    summary: z.object({ total_bytes_processed: z.number() }).optional(),
  }),
);

export type Manifest = z.output<typeof manifest>;

export interface Backup {
  readonly id: string;
  readonly time: string;
  /** restic's own id of the snapshot that holds the planes. */
  readonly snapshot: string;
  readonly bytes: number | null;
  /** Null if the backup did not finish, or could not read a file. */
  readonly manifest: Manifest | null;
}

export function backupId(run: string): string {
  return run.slice(0, ID_LENGTH);
}

/** Oldest first. Snapshots that someone made by hand are left out. */
export function parseBackups(listing: unknown): Backup[] {
  const all = snapshots.parse(listing).map(({ tags, ...snapshot }) => ({
    ...snapshot,
    tags: Object.fromEntries(tags.map((tag) => tag.split("="))) as Partial<Record<string, string>>,
  }));
  if (all.some(({ tags }) => Number(tags.format) > MANIFEST_FORMAT))
    throw new Failure("A later release of hpcc-aks has taken backups here. Update hpcc-aks, and run `pulumi up`.");
  const manifests = new Map(all.filter(({ tags }) => "format" in tags).map(({ tags }) => [tags.run, tags]));
  const backups = all.flatMap(({ id: snapshot, time, tags: { run, format }, summary }) => {
    if (run === undefined || format !== undefined) return [];
    const bytes = summary?.total_bytes_processed ?? null;
    const read = manifest.safeParse(manifests.get(run)).data ?? null;
    return { id: backupId(run), time: new Date(time).toISOString(), snapshot, bytes, manifest: read };
  });
  return backups.sort((one, other) => one.time.localeCompare(other.time));
}

export function readableTime(time: string): string {
  return `${time.slice(0, "2026-01-01T00:00".length).replace("T", " ")} UTC`;
}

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
  const faults = textsAmong(
    accounts !== manifest.data_accounts &&
      `Its files are spread over ${manifest.data_accounts} data accounts, and this stack has ${accounts ?? 0}, so HPCC would not find them. Restore into a new stack with storage_data_accounts ${manifest.data_accounts}.`,
    ours &&
      theirs &&
      lt(ours, theirs) &&
      `HPCC ${theirs.version} wrote it, and this stack runs the older ${ours.version}. Run \`hpcc-aks upgrade ${theirs.version}\` first.`,
  );
  if (faults.length > 0) throw new Failure([`The backup ${id} does not fit this stack.`, ...faults].join(" "));
}
