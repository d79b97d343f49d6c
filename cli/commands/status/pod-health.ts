// For `status`: which pods are not ready, and whether that is to be expected.
import type { KubernetesGet } from "../../clients/kubernetes/api";
import { hasEnded, listPods, type Pod, whyNotReady } from "../../clients/kubernetes/pods";

/** Time for the autoscaler to add a node, and for the node to pull HPCC's image. */
const STARTING_MINUTES = 15;
/** Pods that come and go while all is well: HPCC's workers, and the agents of each new node. */
const ON_DEMAND = ["Job", "DaemonSet"];
const ORDINARY_WAITS = ["ContainerCreating", "PodInitializing"];

export interface PodHealth {
  readonly total: number;
  readonly not_ready: readonly { namespace: string; name: string; why: string; starting: boolean }[];
}

function isWell({ phase, conditions }: Pod["status"]): boolean {
  return phase === "Succeeded" || conditions.some(({ type, status }) => type === "Ready" && status === "True");
}

function isStarting({ metadata, status }: Pod): boolean {
  const troubled = [...status.initContainerStatuses, ...status.containerStatuses].some(
    ({ state: { waiting, terminated }, lastState }) =>
      (waiting !== undefined && !ORDINARY_WAITS.includes(waiting.reason ?? "")) ||
      ((terminated ?? lastState.terminated)?.exitCode ?? 0) !== 0,
  );
  return (
    metadata.ownerReferences.some(({ kind }) => ON_DEMAND.includes(kind)) &&
    Date.now() - Date.parse(metadata.creationTimestamp) < STARTING_MINUTES * 60_000 &&
    ["Pending", "Running"].includes(status.phase) &&
    !troubled
  );
}

/**
 * In every namespace, since HPCC also waits for storage drivers and cert-manager.
 *
 * @param backupNamespace Its failed pods stay for their logs, long after a later backup has succeeded.
 */
export async function podHealth(get: KubernetesGet, backupNamespace?: string): Promise<PodHealth> {
  const pods = (await listPods(get)).filter((each) => each.metadata.namespace !== backupNamespace || !hasEnded(each));
  const unwell = pods.filter(({ status }) => !isWell(status));
  return {
    total: pods.length,
    not_ready: unwell.map((each) => ({
      name: each.metadata.name,
      namespace: each.metadata.namespace,
      why: whyNotReady(each.status),
      starting: isStarting(each),
    })),
  };
}
