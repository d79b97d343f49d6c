// Pauses and resumes the queues from which HPCC starts jobs. A job that has begun is not held up: Thor's own queue stays
// open. Nor is the compiler's paused, since it drops what was queued before a restart.
import { FileSprayService, SMCService, type WsSMC } from "@hpcc-js/comms";
import { z } from "zod";
import { connection, type EclWatch } from "./client";
import { retryingOutages } from "./retry";

/** Dali keeps it with the queue's state, and so does a backup. */
export const PAUSE_COMMENT = "hpcc-aks upgrade";

const text = z.string().nullish();
const target = z.object({ ClusterName: z.string(), QueueName: text, QueueStatus: text, StatusDetails: text });
const targets = z.object({ TargetCluster: z.array(target).default([]) }).nullish();
const activity = z.object({ ThorClusterList: targets, HThorClusterList: targets, RoxieClusterList: targets });
const dfuQueues = z.object({ Names: z.object({ Item: z.array(z.string()) }).nullish() });

/** For a Thor, ECL Watch shows only Thor's own queue, so its agent's counts as open. */
async function agentQueues(
  eclWatch: EclWatch,
  signal: AbortSignal,
): Promise<{ name: string; heldBy?: "us" | "others" }[]> {
  const answer = await new SMCService(connection(eclWatch, signal)).Activity({} as WsSMC.Activity);
  return Object.values(activity.parse(answer))
    .flatMap((list) => list?.TargetCluster ?? [])
    .map(({ ClusterName, QueueName, QueueStatus, StatusDetails }) => {
      const name = `${ClusterName}.agent`;
      if (QueueName !== name || !["paused", "stopped"].includes(QueueStatus ?? "")) return { name };
      return { name, heldBy: StatusDetails?.includes(PAUSE_COMMENT) === true ? "us" : "others" };
    });
}

export async function arePausedByUpgrade(eclWatch: EclWatch, signal: AbortSignal): Promise<boolean> {
  return (await agentQueues(eclWatch, signal)).some(({ heldBy }) => heldBy === "us");
}

async function queuesAt(eclWatch: EclWatch, signal: AbortSignal): Promise<string[]> {
  const agents = (await agentQueues(eclWatch, signal)).flatMap(({ name, heldBy }) => (heldBy === "others" ? [] : name));
  const { Names } = dfuQueues.parse(await new FileSprayService(connection(eclWatch, signal)).GetDFUServerQueues({}));
  return [...agents, ...(Names?.Item ?? [])];
}

export function switchQueues(
  eclWatch: EclWatch,
  action: "PauseQueue" | "ResumeQueue",
  signal: AbortSignal,
): Promise<void> {
  const service = new SMCService(connection(eclWatch, signal));
  return retryingOutages(async () => {
    // The last two only choose the status that ECL Watch answers with, and it fails without them.
    for (const QueueName of await queuesAt(eclWatch, signal))
      await service[action]({ QueueName, Comment: PAUSE_COMMENT, ServerType: "HThorServer", Cluster: QueueName });
  }, signal);
}
