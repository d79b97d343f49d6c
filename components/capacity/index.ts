// The capacity plan. The settings give the size of Thor's workers, the sizes give the chart's values, the values give
// the pods, and the pods give each pool's node counts.
import type { Values } from "../chart/reading";
import type { Capacity, NamedThor, PlannedPool, PlannedThor, Sizes } from "../nodes/capacity";
import { maxPodsFor, nodesFor, roomOn, workerShare } from "../nodes/node-room";
import { type Pod, type Size, withSmallCoalescer } from "../nodes/pod-sizes";
import { poolLabel } from "../nodes/pools";
import { type Diagnostic, isError, warnings } from "../util/diagnostics";
import { sumOf } from "../util/values";
import { settingsFaults, unknownSize } from "./faults";
import { helmValuesFaults } from "./fit";
import {
  layOut,
  maxNodes,
  onlyWorkers,
  type PlacedPods,
  podsOn,
  runsWorkersOf,
  type SizedPool,
  workerNodes,
  workersPerNode,
} from "./layout";
import type { Demand, PoolRequest } from "./requested-pools";
import type { Thor } from "./topology";

export interface CapacityOptions {
  /** The chart's version. */
  readonly version: string;
  /** The features' pods on the services' nodes. */
  readonly extraPods: readonly Pod[];
  /** What features run on every node. */
  readonly nodePods: readonly Size[];
  /** The chart's values without helm_values and with it. The pools that it is given have no final counts yet. */
  readonly valuesFor: (sizes: Sizes) => { readonly ours: Values; readonly merged: Values };
}

/**
 * The plan and what is wrong with it. There is no plan if the settings make one impossible. A diagnostic that
 * helm_values causes has a key that starts with `helm_values`, and comes with a plan.
 */
export function planCapacity(
  demand: Demand,
  options: CapacityOptions,
): { capacity?: Capacity; diagnostics: Diagnostic[] } {
  const unknown = demand.pools.filter(({ vm }) => vm === undefined);
  if (unknown.length > 0) return { diagnostics: unknown.map(unknownSize) };
  const full = planFor(demand, options);
  if (full.capacity) return full;
  const small = planFor({ ...demand, services: withSmallCoalescer(demand.services) }, options);
  if (!small.capacity) return full;
  const causes = full.diagnostics.map(
    ({ key = "", message }) =>
      `${key} leaves Dali's coalescer half of its usual memory, so it may be killed while it saves a large store. For all of it: ${message}`,
  );
  return { ...small, diagnostics: [...small.diagnostics, ...warnings(...causes)] };
}

function planFor(demand: Demand, options: CapacityOptions): ReturnType<typeof planCapacity> {
  const pools = demand.pools.flatMap((request) => sizePool(request, options) ?? []);
  const { roxies, services } = demand;
  const engines = { thors: demand.thors.map((thor) => sizeThor(thor, pools)), roxies, services };
  const values = options.valuesFor({ ...engines, pools: pools.map((pool) => countNodes(pool, pools, [])) });

  const ours = layOut(values.ours, options.version, pools, demand);
  const diagnostics = settingsFaults(ours.pods, pools, demand);
  if (diagnostics.some(isError)) return { diagnostics };

  const merged = layOut(values.merged, options.version, pools, demand);
  const planned = pools.map((pool) => countNodes(pool, pools, merged.pods));
  return {
    capacity: { pools: planned, thors: merged.pods.flatMap(plannedThor), sizes: { ...engines, pools: planned } },
    diagnostics: [...diagnostics, ...helmValuesFaults(ours, merged, pools, demand)],
  };
}

function sizePool(request: PoolRequest, { nodePods, extraPods }: CapacityOptions): SizedPool | undefined {
  const { vm, role } = request;
  if (vm === undefined) return undefined;
  const maxPods = request.maxPods ?? maxPodsFor(vm);
  const room = { least: roomOn(vm, maxPods, nodePods, "least"), safe: roomOn(vm, maxPods, nodePods, "safe") };
  return { ...request, vm, maxPods, room, extraPods: role === "services" ? extraPods : [] };
}

/** A Thor's workers are all the same size, so they get the smallest share that any of its pools gives. */
function sizeThor(thor: Thor, pools: readonly SizedPool[]): NamedThor {
  const { name, workers, maxJobs, workerCpus, lingerMinutes } = thor;
  const shares = pools
    .filter((pool) => runsWorkersOf(pool, thor))
    .map(({ vm, room }) => workerShare(vm, room.safe, workerCpus));
  const worker = {
    milliCpu: Math.min(...shares.map(({ milliCpu }) => milliCpu)),
    memoryMiB: Math.min(...shares.map(({ memoryMiB }) => memoryMiB)),
  };
  return { name, workers, maxJobs, worker, lingerMinutes };
}

function plannedThor(pods: PlacedPods): PlannedThor[] {
  const [pool] = pods.pools;
  if (pods.thor === undefined) return [];
  const oneJob = [{ ...pods, count: pods.perJob }];
  return [{ ...pods.thor, job: pool && { pool: pool.name, nodes: Math.ceil(workerNodes(oneJob, pool.room.safe)) } }];
}

function countNodes(pool: SizedPool, pools: readonly SizedPool[], placed: readonly PlacedPods[]): PlannedPool {
  const room = pool.room.safe;
  const pods = podsOn(pool, placed);
  const maxCount = maxNodes(pool, pods);
  // Where several pools can run an idle pod, the first of them keeps a node for it.
  const firstWithLabel = pools.find((other) => poolLabel(other) === poolLabel(pool));
  const idle = pods.filter((pod) => pod.when === "idle" && (pod.pools?.[0] ?? firstWithLabel) === pool);
  const share = ({ count = 1, milliCpu, memoryMiB }: Pod): number =>
    count * Math.max(milliCpu / room.milliCpu, memoryMiB / room.memoryMiB);
  const { name, role, engine, vmSize, vm, maxPods, zones, diskSizeGb, diskType, osSku, spot, labels, taints } = pool;
  return {
    ...{ name, role, ...(engine !== undefined && { engine }), vmSize, vm, maxPods, zones },
    ...{ diskSizeGb, diskType, osSku, spot, labels, taints },
    minCount: Math.max(pool.minCount ?? 0, Math.min(maxCount, nodesFor(idle, room))),
    maxCount,
    runs: [...new Set(pods.map((pod) => pod.name))],
    load: onlyWorkers(pods) ? workerNodes(pods, room) : sumOf(pods, share),
    workersPerNode: onlyWorkers(pods) ? workersPerNode(pods, room) : undefined,
  };
}
