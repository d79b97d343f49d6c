// Stops and starts HPCC in a running cluster.
import { HPCC_PODS, resumeHpcc, stopHpcc } from "../../../components/scripts/workloads";
import { pollUntil } from "../../../components/util/retry";
import { EXIT, Failure } from "../../shared/failure";
import { withProgress } from "../../shared/report";
import type { DeployedHpcc } from "../../stack/deployment";
import { connectKubernetes, type KubernetesClient } from "./client";
import { hasEnded } from "./pods";

/** The time that the chart gives Dali to save its store. */
const LAST_PODS_SECONDS = 3600;

export const HOW_TO_START = "`hpcc-aks upgrade --finish` starts what is stopped, and opens the queues.";

/** The names of HPCC's pods that have not ended, and so could still write to its storage. */
export async function liveHpccPods({ core }: KubernetesClient, namespace: string): Promise<string[]> {
  const { items } = await core.listNamespacedPod({ namespace, labelSelector: HPCC_PODS });
  return items.filter((pod) => !hasEnded(pod)).map(({ metadata }) => metadata?.name ?? "");
}

export function stopAndWait({ kubeconfig, namespace }: DeployedHpcc, signal: AbortSignal): Promise<void> {
  return withProgress("Stopping HPCC, and waiting for Dali to save its store", async () => {
    const kubernetes = await connectKubernetes(kubeconfig, signal);
    await stopHpcc(kubernetes.call, namespace);
    let left: string[] = [];
    const areGone = async (): Promise<boolean> => (left = await liveHpccPods(kubernetes, namespace)).length === 0;
    if (!(await pollUntil(LAST_PODS_SECONDS, areGone, signal)))
      throw new Failure(`These pods of HPCC's have not stopped: ${left.join(", ")}.`, EXIT.unavailable);
  });
}

export function startAndWait(hpcc: DeployedHpcc, part: "HPCC" | "Dali", signal: AbortSignal): Promise<void> {
  return withProgress(`Starting ${part}`, async () => {
    const { call } = await connectKubernetes(hpcc.kubeconfig, signal);
    if (!(await resumeHpcc(call, hpcc.namespace, part === "Dali")))
      throw new Failure(`${part} was started, and is not ready. Run \`hpcc-aks status\` to see why.`);
  });
}
