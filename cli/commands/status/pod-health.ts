// For `status`: which pods are not ready, and whether that is to be expected.
import type { V1Pod } from "@kubernetes/client-node";
import type { KubernetesClient } from "../../clients/kubernetes/client";
import { containerStatuses, hasEnded, whyNotReady } from "../../clients/kubernetes/pods";

/** Time for the autoscaler to add a node, and for the node to pull HPCC's image. */
const STARTING_MINUTES = 15;
/** Owners whose pods come and go in a healthy cluster: HPCC's workers, and the agents of each new node. */
const ON_DEMAND = ["Job", "DaemonSet"];
const ORDINARY_WAITS = ["ContainerCreating", "PodInitializing"];

export interface PodHealth {
  readonly total: number;
  readonly not_ready: readonly { namespace: string; name: string; why: string; starting: boolean }[];
}

function isReadyOrDone({ status }: V1Pod): boolean {
  const ready = status?.conditions?.find(({ type }) => type === "Ready");
  return status?.phase === "Succeeded" || ready?.status === "True";
}

function isStarting(pod: V1Pod): boolean {
  const hasFault = containerStatuses(pod).some(
    ({ state, lastState }) =>
      (state?.waiting !== undefined && !ORDINARY_WAITS.includes(state.waiting.reason ?? "")) ||
      ((state?.terminated ?? lastState?.terminated)?.exitCode ?? 0) !== 0,
  );
  return (
    pod.metadata?.ownerReferences?.some(({ kind }) => ON_DEMAND.includes(kind)) === true &&
    Date.now() - (pod.metadata.creationTimestamp?.getTime() ?? 0) < STARTING_MINUTES * 60_000 &&
    ["Pending", "Running"].includes(pod.status?.phase ?? "") &&
    !hasFault
  );
}

/**
 * Looks in every namespace, since HPCC also depends on the storage drivers and cert-manager.
 *
 * @param ignoreEndedIn A namespace whose failed pods are kept for their logs, and so are no sign of a fault now.
 */
export async function podHealth({ core }: KubernetesClient, ignoreEndedIn?: string): Promise<PodHealth> {
  const { items } = await core.listPodForAllNamespaces();
  const pods = items.filter((pod) => pod.metadata?.namespace !== ignoreEndedIn || !hasEnded(pod));
  const notReady = pods.flatMap((pod) => {
    const name = pod.metadata?.name ?? "";
    const namespace = pod.metadata?.namespace ?? "";
    return isReadyOrDone(pod) ? [] : { name, namespace, why: whyNotReady(pod), starting: isStarting(pod) };
  });
  return { total: pods.length, not_ready: notReady };
}
