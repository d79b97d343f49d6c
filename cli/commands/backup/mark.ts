// The ConfigMap that says a restore is unfinished. It outlasts the command that made it.
import { z } from "zod";
import { BACKUP_JOBS, restoreMarkIn } from "../../../components/features/backup/plan";
import { pollUntil } from "../../../components/scripts/poll.cjs";
import { clusterCaller, clusterReader } from "../../clients/kubernetes/api";
import { hasEnded, listPods } from "../../clients/kubernetes/pods";
import type { Site } from "../../clients/kubernetes/site";
import { absentIfNotFound, EXIT, Failure } from "../../shared/failure";
import type { Repository } from "./repository";

const JOBS_SECONDS = 300;

const mark = z.object({ data: z.object({ backup: z.string(), account: z.string() }) });
export type Mark = z.output<typeof mark>["data"];

export async function readMark({ kubeconfig, namespace }: Site, signal: AbortSignal): Promise<Mark | undefined> {
  const found = await clusterReader(kubeconfig, signal)(restoreMarkIn(namespace).path).catch(absentIfNotFound);
  return found === undefined ? undefined : mark.parse(found).data;
}

export function describeMark(backup: string): string {
  return `The restore of backup ${backup} is unfinished. Run \`hpcc-aks restore\` again.`;
}

export async function refuseDuringRestore(site: Site, signal: AbortSignal): Promise<void> {
  const unfinished = await readMark(site, signal);
  if (unfinished) throw new Failure(describeMark(unfinished.backup));
}

async function suspendBackups({ site, namespace }: Repository, suspend: boolean, signal: AbortSignal): Promise<void> {
  if (site.backup?.account_id === undefined) return;
  const path = `/apis/batch/v1/namespaces/${namespace}/cronjobs/${BACKUP_JOBS.take}`;
  await clusterCaller(site.kubeconfig, signal)("PATCH", path, { spec: { suspend } });
}

/** Also ends a backup that is under way, and the Job of a restore whose command was killed. */
export async function beginRestore(repository: Repository, backup: string, signal: AbortSignal): Promise<void> {
  const { site, namespace, account } = repository;
  const [call, get] = [clusterCaller(site.kubeconfig, signal), clusterReader(site.kubeconfig, signal)];
  const { collection, name, path } = restoreMarkIn(site.namespace);
  const note = { metadata: { name }, data: { backup, account } };
  await ((await readMark(site, signal)) ? call("PATCH", path, note) : call("POST", collection, note));
  await suspendBackups(repository, true, signal);
  await call("DELETE", `/apis/batch/v1/namespaces/${namespace}/jobs?propagationPolicy=Background`);
  if (!(await pollUntil(JOBS_SECONDS, async () => (await listPods(get, namespace)).every(hasEnded))))
    throw new Failure(`A pod in the namespace ${namespace} has not stopped.`, EXIT.unavailable);
}

export async function endRestore(repository: Repository, signal: AbortSignal): Promise<void> {
  const { kubeconfig, namespace } = repository.site;
  await suspendBackups(repository, false, signal);
  await clusterCaller(kubeconfig, signal)("DELETE", restoreMarkIn(namespace).path).catch(absentIfNotFound);
}
