// The capacity plan again, for pods that helm_values has changed.
import { type Allowance, copiesPerNode, nodesFor, type Room, roomOn } from "../nodes/node-room";
import { CLUSTER_ADD_ON_PODS, type Pod } from "../nodes/pod-sizes";
import { POOL_NODE_LIMIT, SYSTEM_POOL } from "../nodes/pools";
import type { Settings } from "../plan/features";
import type { Capacity, NamedThor, PlannedPool } from ".";
import { GENERAL_POOL_NODES, ownPods } from "./needs";
import { requestedPools } from "./requested-pools";

/** Alike pods, and the pools that are to hold them. */
export interface PlacedPods extends Pod {
  readonly count: number;
  readonly pools: readonly PlannedPool[];
  /** Set on Thor's workers. */
  readonly thor?: NamedThor;
  readonly workersPerPod?: number;
}

export function roomOf(pool: PlannedPool, settings: Settings, allowance: Allowance): Room {
  return roomOn(pool.vm, pool.maxPods, settings, allowance);
}

/** The nodes of one pool that would hold these pods, beside the cluster's add-ons if it has those. */
export function nodesOf(pool: PlannedPool, pods: readonly Pod[], settings: Settings, allowance: Allowance): number {
  const addOns = pool.name === SYSTEM_POOL ? CLUSTER_ADD_ON_PODS : [];
  return nodesFor([...pods, ...addOns], roomOf(pool, settings, allowance));
}

function recounted(pool: PlannedPool, pods: readonly PlacedPods[], settings: Settings): PlannedPool {
  const asked = requestedPools(settings).find(({ name }) => name === pool.name);
  const least = asked?.minCount ?? 0;
  const own = ownPods(settings).filter(({ name }) => pool.runs.includes(name));
  const withOwn = [...pods, ...own];
  const busiest = Math.max(least, nodesOf(pool, withOwn, settings, "safe"));
  const onlyWorkers = pods.length > 0 && pods.every(({ thor }) => thor !== undefined);
  const wanted = Math.max(busiest + (onlyWorkers ? 0 : 1), pool.role === "general" ? GENERAL_POOL_NODES : 1);
  const maxCount = asked?.maxCount ?? Math.min(POOL_NODE_LIMIT, wanted);
  const idle = [...pods.filter(({ pools }) => pools[0] === pool), ...own].filter(({ when }) => when === "idle");
  const room = roomOf(pool, settings, "safe");
  const workersPerNode = Math.min(
    ...pods.map((pod) => Math.max(1, copiesPerNode(pod, room)) * (pod.workersPerPod ?? 1)),
  );
  return {
    ...pool,
    minCount: Math.max(least, Math.min(maxCount, nodesOf(pool, idle, settings, "safe"))),
    maxCount,
    runs: [...new Set(withOwn.map(({ name }) => name))],
    load: undefined,
    workersPerNode: onlyWorkers ? workersPerNode : undefined,
  };
}

/** A pool whose pods are those of our own values keeps its figures. */
export function recount(
  capacity: Capacity,
  ours: readonly PlacedPods[],
  merged: readonly PlacedPods[],
  settings: Settings,
): Capacity {
  const on = (pool: PlannedPool, pods: readonly PlacedPods[]): PlacedPods[] =>
    pods.filter(({ pools }) => pools.includes(pool));
  const load = (pods: readonly PlacedPods[]): string =>
    JSON.stringify(
      pods.map(({ milliCpu, memoryMiB, count, when }) => [milliCpu, memoryMiB, count, when].join()).sort(),
    );
  return {
    ...capacity,
    pools: capacity.pools.map((pool) =>
      load(on(pool, ours)) === load(on(pool, merged)) ? pool : recounted(pool, on(pool, merged), settings),
    ),
    mergedThors: merged.flatMap((pods) => {
      const [{ thor }, [pool]] = [pods, pods.pools];
      if (thor === undefined) return [];
      const oneJob = { ...pods, count: pods.count / thor.maxJobs };
      return { ...thor, job: pool && { pool: pool.name, nodes: nodesOf(pool, [oneJob], settings, "safe") } };
    }),
  };
}
