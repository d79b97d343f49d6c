// The backups in a repository, from restic's list of snapshots. The backup Job writes their tags.
import { z } from "zod";
import { Failure } from "../../shared/failure";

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
  return all
    .flatMap(({ id, time, tags: { run, format }, summary }) =>
      run === undefined || format !== undefined
        ? []
        : {
            id: backupId(run),
            time: new Date(time).toISOString(),
            snapshot: id,
            bytes: summary?.total_bytes_processed ?? null,
            manifest: manifest.safeParse(manifests.get(run)).data ?? null,
          },
    )
    .sort((one, other) => one.time.localeCompare(other.time));
}

export function readableTime(time: string): string {
  return `${time.slice(0, "2026-01-01T00:00".length).replace("T", " ")} UTC`;
}
