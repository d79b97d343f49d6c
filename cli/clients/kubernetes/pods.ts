// Lists pods, and says why one is not ready.
import { z } from "zod";
import type { KubernetesGet } from "./api";

const PAGE_SIZE = 500;

const cause = z.object({ reason: z.string().optional(), message: z.string().optional() });
const ending = cause.extend({ exitCode: z.number() });
const state = z.object({ waiting: cause.optional(), terminated: ending.optional() }).default({});
const containers = z.array(z.object({ name: z.string(), ready: z.boolean(), state, lastState: state })).default([]);
const pod = z.object({
  metadata: z.object({
    name: z.string(),
    namespace: z.string(),
    creationTimestamp: z.string().default(""),
    ownerReferences: z.array(z.object({ kind: z.string() })).default([]),
  }),
  status: cause.extend({
    phase: z.string().default("Unknown"),
    conditions: z.array(cause.extend({ type: z.string(), status: z.string() })).default([]),
    initContainerStatuses: containers,
    containerStatuses: containers,
  }),
});
const page = z.object({ items: z.array(pod), metadata: z.object({ continue: z.string().optional() }) });

export type Pod = z.output<typeof pod>;
type PodStatus = Pod["status"];

function inWords({ reason, message }: z.output<typeof cause>): string {
  return [reason, message?.trim()].filter((part) => part !== undefined && part !== "").join(": ");
}

export function whyNotReady(status: PodStatus): string {
  if (status.reason !== undefined) return inWords(status);
  const unscheduled = status.conditions.find((entry) => entry.type === "PodScheduled" && entry.status === "False");
  if (unscheduled !== undefined) return inWords(unscheduled);
  const container = [...status.initContainerStatuses, ...status.containerStatuses].find(
    ({ ready, state: now }) => !ready && now.terminated?.exitCode !== 0,
  );
  if (container === undefined) return status.phase;
  const ended = container.state.terminated ?? container.lastState.terminated;
  const parts = [
    container.state.waiting && inWords(container.state.waiting),
    ended && `ended with ${ended.reason ?? "an error"} (exit code ${ended.exitCode})`,
  ].filter((part) => part !== undefined);
  return `${container.name}: ${parts.join("; ") || "running, but not ready yet"}`;
}

export function hasEnded({ status }: Pod): boolean {
  return ["Succeeded", "Failed"].includes(status.phase);
}

export async function listPods(get: KubernetesGet, namespace?: string, labelSelector = ""): Promise<Pod[]> {
  const path = `/api/v1${namespace === undefined ? "" : `/namespaces/${namespace}`}/pods`;
  const pods = [];
  let next = "";
  do {
    const query = new URLSearchParams({ limit: String(PAGE_SIZE), labelSelector, continue: next });
    const { items, metadata } = page.parse(await get(`${path}?${query.toString()}`));
    pods.push(...items);
    next = metadata.continue ?? "";
  } while (next !== "");
  return pods;
}
