// Waits until no job would be lost by stopping HPCC.
import { z } from "zod";
import { clusterReader } from "../kubernetes/api";
import type { Site } from "../kubernetes/site";
import { Failure } from "../../shared/failure";
import { deadlineOf, type OnlineOptions } from "../../shared/options";
import { bullets, progress, withProgress } from "../../shared/report";
import type { EclWatch } from "./client";
import { pauseBefore, retryingOutages } from "./retry";
import { describeWork, unfinishedWork, type Work } from "./work";

/** A job that passes from one state to the next can slip through one look. */
const QUIET_LOOKS = 2;
const MOST_SHOWN = 10;

const jobs = z.object({ items: z.array(z.object({ metadata: z.object({ name: z.string() }) })) });

/** A job that has left its queue counts as queued until its pod starts, but it has a Kubernetes Job by then. */
async function begun(work: readonly Work[], { kubeconfig, namespace }: Site, signal: AbortSignal): Promise<Work[]> {
  const { items } = jobs.parse(await clusterReader(kubeconfig, signal)(`/apis/batch/v1/namespaces/${namespace}/jobs`));
  const hasJob = ({ id }: Work): boolean => items.some(({ metadata }) => metadata.name.endsWith(id.toLowerCase()));
  return work.filter((each) => each.state !== "queued" || hasJob(each));
}

/** @param queued `skip` where the queues are paused, so that those jobs would never end. */
export function waitForWork(
  site: Site,
  eclWatch: EclWatch,
  queued: "wait" | "skip",
  options: OnlineOptions,
  interrupt?: AbortSignal,
): Promise<void> {
  const deadline = deadlineOf(options);
  const signal = interrupt ? AbortSignal.any([deadline, interrupt]) : deadline;
  let shown = "";
  return withProgress("Waiting for jobs to end", async () => {
    for (let [look, quiet] = [2, 0]; quiet < QUIET_LOOKS; look++) {
      await pauseBefore(look, signal);
      const all = await retryingOutages(() => unfinishedWork(eclWatch, signal), signal);
      const work = queued === "wait" ? all : await begun(all, site, signal);
      quiet = work.length === 0 ? quiet + 1 : 0;
      const list = bullets(work.slice(0, MOST_SHOWN).map(describeWork)).join("\n");
      if (list !== "" && list !== shown) progress((shown = list));
    }
  }).catch((error: unknown) => {
    if (!deadline.aborted || shown === "") throw error;
    throw new Failure(
      `Jobs have not ended after ${options.timeout} seconds. Abort or delete them in ECL Watch, or raise --timeout.\n${shown}`,
    );
  });
}
