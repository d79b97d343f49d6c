// For `status`: whether HPCC takes jobs, and which have not ended.
import { isStopped } from "../../../components/scripts/workloads.cjs";
import { type LoginOptions, openEclWatch } from "../../clients/eclwatch/open";
import { describeWork, unfinishedWork, type Work } from "../../clients/eclwatch/work";
import { explain } from "../../shared/failure";
import { bullets } from "../../shared/report";
import { arePausedByUpgrade } from "../../clients/eclwatch/queues";
import { clusterCaller } from "../../clients/kubernetes/api";
import { HOW_TO_START } from "../../clients/kubernetes/hpcc";
import type { Site } from "../../clients/kubernetes/site";

/** An allow-list that lacks this machine answers with silence, and the rest of the status need not wait for that. */
const TIMEOUT_MS = 15_000;
const HALTS = { stopped: "HPCC is scaled to zero.", paused: "An upgrade has paused the queues." };

export interface Activity {
  readonly halted: keyof typeof HALTS | null;
  readonly jobs: readonly Work[] | null;
  /** Why the jobs are not known. Whoever runs the cluster may have no login to ECL Watch, so that is no error. */
  readonly obstacle?: string;
}

export async function readActivity(site: Site, options: LoginOptions, deadline: AbortSignal): Promise<Activity> {
  const signal = AbortSignal.any([deadline, AbortSignal.timeout(TIMEOUT_MS)]);
  try {
    if (await isStopped(clusterCaller(site.kubeconfig, signal), site.namespace))
      return { halted: "stopped", jobs: null };
    const eclWatch = await openEclWatch(site, options, signal);
    const [jobs, paused] = await Promise.all([unfinishedWork(eclWatch, signal), arePausedByUpgrade(eclWatch, signal)]);
    return { halted: paused ? "paused" : null, jobs };
  } catch (error) {
    return { halted: null, jobs: null, obstacle: signal.aborted ? "No answer came in time." : explain(error) };
  }
}

export function activityLines({ halted, jobs, obstacle }: Activity, restoring: boolean): string[] {
  const count = (state: Work["state"]): string => `${jobs?.filter((job) => job.state === state).length ?? 0} ${state}`;
  return [
    ...(halted === null
      ? []
      : [`  ${HALTS[halted]}${restoring ? "" : ` If no backup, restore or upgrade is running, ${HOW_TO_START}`}`]),
    ...(obstacle === undefined ? [] : [`  Not known. ${obstacle}`]),
    ...(jobs === null ? [] : [`  ${count("running")}, ${count("blocked")}, ${count("queued")}.`]),
    ...bullets((jobs ?? []).filter(({ state }) => state !== "running").map(describeWork)),
  ];
}
