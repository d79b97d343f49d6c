// Stops and starts HPCC in a running cluster.
import { HPCC_PODS, resumeHpcc, stopHpcc } from "../../../components/scripts/workloads.cjs";
import { pollUntil } from "../../../components/scripts/poll.cjs";
import { EXIT, Failure } from "../../shared/failure";
import { withProgress } from "../../shared/report";
import { clusterCaller, clusterReader } from "./api";
import { hasEnded, listPods } from "./pods";
import type { Site } from "./site";

/** The time that the chart gives Dali to save its store. */
const LAST_PODS_SECONDS = 3600;

export const HOW_TO_START = "`hpcc-aks upgrade --finish` starts what is stopped, and opens the queues.";

/** The pods of HPCC's that could still write. */
export async function livePods({ kubeconfig, namespace }: Site, signal: AbortSignal): Promise<string[]> {
  const pods = await listPods(clusterReader(kubeconfig, signal), namespace, HPCC_PODS);
  return pods.filter((pod) => !hasEnded(pod)).map(({ metadata }) => metadata.name);
}

export function stop(site: Site, signal: AbortSignal): Promise<void> {
  return withProgress("Stopping HPCC, and waiting for Dali to save its store", async () => {
    await stopHpcc(clusterCaller(site.kubeconfig, signal), site.namespace);
    let left: string[] = [];
    const gone = await pollUntil(LAST_PODS_SECONDS, async () => (left = await livePods(site, signal)).length === 0);
    if (!gone) throw new Failure(`These pods of HPCC's have not stopped: ${left.join(", ")}.`, EXIT.unavailable);
  });
}

export function start({ kubeconfig, namespace }: Site, part: "HPCC" | "Dali", signal: AbortSignal): Promise<void> {
  return withProgress(`Starting ${part}`, async () => {
    if (!(await resumeHpcc(clusterCaller(kubeconfig, signal), namespace, part === "Dali")))
      throw new Failure(`${part} was started, and is not ready. Run \`hpcc-aks status\` to see why.`);
  });
}
