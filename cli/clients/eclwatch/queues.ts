// Pauses and resumes the queues from which HPCC starts jobs. Thor's own queue stays open, so that a job that has begun
// can finish. So does the compiler's, because the compiler drops what was queued before it restarts.
import { FileSprayService, SMCService, type WsSMC } from "@hpcc-js/comms";
import { z } from "zod";
import { withProgress } from "../../shared/report";
import { connection, type EclWatch, retryingOutages } from "./client";

/** Dali stores this with a queue's state, which tells our pauses from a person's. prepare-dali.sh looks for it too. */
export const PAUSE_COMMENT = "hpcc-aks upgrade";
const SWITCH_TIMEOUT_MS = 300_000;

const text = z.string().nullish();
const target = z.object({ ClusterName: z.string(), QueueName: text, QueueStatus: text, StatusDetails: text });
const targets = z.object({ TargetCluster: z.array(target).default([]) }).nullish();
const activity = z.object({ ThorClusterList: targets, HThorClusterList: targets, RoxieClusterList: targets });
const dfuQueues = z.object({ Names: z.object({ Item: z.array(z.string()) }).nullish() });

/** ECL Watch does not show the state of a Thor's agent queue, so that queue is taken to be open. */
async function agentQueues(eclWatch: EclWatch, signal: AbortSignal): Promise<{ name: string; pausedBy?: string }[]> {
  const answer = await new SMCService(connection(eclWatch, signal)).Activity({} as WsSMC.Activity);
  return Object.values(activity.parse(answer))
    .flatMap((list) => list?.TargetCluster ?? [])
    .map(({ ClusterName, QueueName, QueueStatus, StatusDetails }) => {
      const name = `${ClusterName}.agent`;
      if (QueueName !== name || !["paused", "stopped"].includes(QueueStatus ?? "")) return { name };
      return { name, pausedBy: StatusDetails?.includes(PAUSE_COMMENT) === true ? "us" : "others" };
    });
}

export async function arePausedByUpgrade(eclWatch: EclWatch, signal: AbortSignal): Promise<boolean> {
  return (await agentQueues(eclWatch, signal)).some(({ pausedBy }) => pausedBy === "us");
}

async function queuesToSwitch(eclWatch: EclWatch, signal: AbortSignal): Promise<string[]> {
  const agents = (await agentQueues(eclWatch, signal)).filter(({ pausedBy }) => pausedBy !== "others");
  const { Names } = dfuQueues.parse(await new FileSprayService(connection(eclWatch, signal)).GetDFUServerQueues({}));
  return [...agents.map(({ name }) => name), ...(Names?.Item ?? [])];
}

/** This ignores interrupts, because queues that stay paused would look like a hung cluster. */
export function switchQueues(eclWatch: EclWatch, verb: "Pausing" | "Resuming"): Promise<void> {
  const action = verb === "Pausing" ? "PauseQueue" : "ResumeQueue";
  const signal = AbortSignal.timeout(SWITCH_TIMEOUT_MS);
  const service = new SMCService(connection(eclWatch, signal));
  const switchEach = async (): Promise<void> => {
    // ECL Watch fails without ServerType and Cluster, although they only choose the status in its answer.
    for (const QueueName of await queuesToSwitch(eclWatch, signal))
      await service[action]({ QueueName, Comment: PAUSE_COMMENT, ServerType: "HThorServer", Cluster: QueueName });
  };
  return withProgress(`${verb} the queues`, () => retryingOutages(switchEach, signal));
}
