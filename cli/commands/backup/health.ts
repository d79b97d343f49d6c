// When the last backup succeeded, as its CronJob has it.
import { z } from "zod";
import { BACKUP_JOBS } from "../../../components/features/backup/plan";
import { clusterReader } from "../../clients/kubernetes/api";
import type { Site } from "../../clients/kubernetes/site";
import { readableTime } from "./catalogue";
import { describeMark, readMark } from "./mark";

const HOUR_MS = 3_600_000;

const cronJob = z.object({
  metadata: z.object({ creationTimestamp: z.string() }),
  status: z.object({ lastSuccessfulTime: z.string().optional() }).default({}),
});
const condition = z.object({ type: z.string(), status: z.string(), lastTransitionTime: z.string() });
const job = z.object({
  metadata: z.object({ name: z.string() }),
  status: z.object({ conditions: z.array(condition).default([]) }),
});

export interface BackupHealth {
  readonly last_success: string | null;
  readonly overdue: boolean;
  /** One that came after the last success. */
  readonly last_failure: { readonly job: string; readonly time: string } | null;
  /** The backup's id. */
  readonly unfinished_restore: string | null;
}

export async function backupHealth(site: Site, deadline: AbortSignal): Promise<BackupHealth> {
  const restoring = { unfinished_restore: (await readMark(site, deadline))?.backup ?? null };
  const { namespace, overdue_hours: hours } = site.backup ?? {};
  if (namespace === undefined || hours === undefined)
    return { last_success: null, overdue: false, last_failure: null, ...restoring };
  const get = clusterReader(site.kubeconfig, deadline);
  const batch = `/apis/batch/v1/namespaces/${namespace}`;
  const { metadata, status } = cronJob.parse(await get(`${batch}/cronjobs/${BACKUP_JOBS.take}`));
  const since = status.lastSuccessfulTime ?? metadata.creationTimestamp;
  const { items } = z.object({ items: z.array(job) }).parse(await get(`${batch}/jobs`));
  const failures = items
    .filter((each) => each.metadata.name.startsWith(`${BACKUP_JOBS.take}-`))
    .flatMap((each) =>
      each.status.conditions
        .filter((entry) => entry.type === "Failed" && entry.status === "True" && entry.lastTransitionTime >= since)
        .map((entry) => ({ job: each.metadata.name, time: entry.lastTransitionTime })),
    );
  return {
    last_success: status.lastSuccessfulTime ?? null,
    overdue: Date.now() - Date.parse(since) > hours * HOUR_MS,
    last_failure: failures.sort((one, other) => one.time.localeCompare(other.time)).at(-1) ?? null,
    ...restoring,
  };
}

export function healthLines(health: BackupHealth, { namespace, account_id }: NonNullable<Site["backup"]>): string[] {
  const { last_success: success, overdue, last_failure: failure, unfinished_restore: restoring } = health;
  return [
    account_id !== undefined &&
      (success === null ? "None has succeeded yet." : `The last one succeeded at ${readableTime(success)}.`),
    overdue && "A backup is overdue. `hpcc-aks backup` takes one now, and shows what goes wrong.",
    failure &&
      `One failed at ${readableTime(failure.time)}. Its log: kubectl logs --namespace ${namespace} job/${failure.job}`,
    restoring !== null && describeMark(restoring),
  ].flatMap((line) => (typeof line === "string" ? [`  ${line}`] : []));
}
