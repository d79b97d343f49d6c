// The pods that are not ready, and why.
import { z } from "zod";
import type { KubernetesGet } from "./kubernetes";

const PAGE_SIZE = 500;

const cause = z.object({ reason: z.string().optional(), message: z.string().optional() });
const ending = cause.extend({ exitCode: z.number() });
const state = z.object({ waiting: cause.optional(), terminated: ending.optional() }).default({});
const containers = z.array(z.object({ name: z.string(), ready: z.boolean(), state, lastState: state })).default([]);
const pod = z.object({
  metadata: z.object({ name: z.string(), namespace: z.string() }),
  status: cause.extend({
    phase: z.string().default("Unknown"),
    conditions: z.array(cause.extend({ type: z.string(), status: z.string() })).default([]),
    initContainerStatuses: containers,
    containerStatuses: containers,
  }),
});
const page = z.object({ items: z.array(pod), metadata: z.object({ continue: z.string().optional() }) });

type PodStatus = z.output<typeof pod>["status"];

export interface PodHealth {
  readonly total: number;
  readonly not_ready: readonly { namespace: string; name: string; why: string }[];
}

function inWords({ reason, message }: z.output<typeof cause>): string {
  return [reason, message?.trim()].filter((part) => part !== undefined && part !== "").join(": ");
}

function isWell({ phase, conditions }: PodStatus): boolean {
  return phase === "Succeeded" || conditions.some(({ type, status }) => type === "Ready" && status === "True");
}

function whyNotReady(status: PodStatus): string {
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

/** In every namespace, since HPCC also waits for storage drivers and cert-manager. */
export async function podHealth(get: KubernetesGet): Promise<PodHealth> {
  const pods = [];
  let next = "";
  do {
    const query = new URLSearchParams({ limit: String(PAGE_SIZE), ...(next !== "" && { continue: next }) });
    const { items, metadata } = page.parse(await get(`/api/v1/pods?${query.toString()}`));
    pods.push(...items);
    next = metadata.continue ?? "";
  } while (next !== "");
  const unwell = pods.filter(({ status }) => !isWell(status));
  return {
    total: pods.length,
    not_ready: unwell.map(({ metadata, status }) => ({ ...metadata, why: whyNotReady(status) })),
  };
}
