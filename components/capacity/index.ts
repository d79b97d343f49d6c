// The capacity plan: what runs on which pool, how large Thor's workers are, and how many nodes that takes.
import { NEWEST_HPCC } from "../chart/versions";
import { type Allowance, maxPodsFor, roomOn } from "../nodes/node-room";
import { type Pod, type ServiceSizes, type Size, withSmallCoalescer } from "../nodes/pod-sizes";
import { type NodePool, placeOf, POOL_NODE_LIMIT } from "../nodes/pools";
import type { VmSize } from "../nodes/vm-sizes";
import type { Settings } from "../plan/features";
import type { Fault } from "../util/diagnostics";
import { oversizedPod, shortfall, unfitForWorkers, unknownSize } from "./faults";
import {
  type Need,
  podNeed,
  podsFor,
  runsWorkersOf,
  type SizedPool,
  type SizedThor,
  sizeThors,
  workerNeed,
} from "./needs";
import { type PoolRequest, requestedPools } from "./requested-pools";
import { servicesOf } from "./topology";

export interface PlannedPool extends NodePool {
  readonly vm: VmSize;
  /** The names of what runs there. */
  readonly runs: readonly string[];
  readonly workersPerNode?: number;
  /** How many nodes' CPU or memory its pods take at their busiest. Unknown where helm_values changes them. */
  readonly load?: number;
}

export interface ThorSize {
  /** Workers in each job. */
  readonly workers: number;
  /** Jobs that run at once, each with its own workers. */
  readonly maxJobs: number;
  /** Each worker's container. */
  readonly worker: Size;
}

export interface NamedThor extends ThorSize {
  /** The target that jobs name. */
  readonly name: string;
  /** How long workers wait for another job. HPCC's own default is one minute. */
  readonly lingerMinutes?: number;
}

export interface PlannedThor extends NamedThor {
  /** The pool that its workers go to first, and how many of those nodes one job takes. */
  readonly job?: { readonly pool: string; readonly nodes: number };
}

export interface Capacity {
  /** The system pool comes first. */
  readonly pools: readonly PlannedPool[];
  /** As the settings give them. They go into our values, below helm_values. */
  readonly thors?: readonly PlannedThor[];
  /** With helm_values, the Thors that Helm gets. */
  readonly mergedThors?: readonly PlannedThor[];
  /** What would be refused if the nodes ran more pods of Azure's than they do by default. */
  readonly tight?: readonly Fault[];
  /** Set where only a smaller coalescer fits, with what the full one would be refused for. */
  readonly smallCoalescer?: { readonly causes: readonly Fault[] };
}

interface Sizing {
  readonly capacity?: Capacity;
  readonly faults: Fault[];
}

/** The plan, or the faults that make one impossible. */
export function planCapacity(settings: Settings, hpccVersion = NEWEST_HPCC): Sizing {
  const sizes = servicesOf(settings);
  const full = planWith(settings, hpccVersion, sizes);
  const small = full.capacity ? undefined : planWith(settings, hpccVersion, withSmallCoalescer(sizes)).capacity;
  if (small === undefined) return full;
  return { capacity: { ...small, smallCoalescer: { causes: full.faults } }, faults: [] };
}

/** Sizes and counts leave the safe allowance for AKS's own pods, but only what fails with the least too is refused. */
function planWith(settings: Settings, hpccVersion: string, sizes: ServiceSizes): Sizing {
  const requests = requestedPools(settings);
  const unknown = requests.filter(({ vm }) => vm === undefined);
  if (unknown.length > 0) return { faults: unknown.map(unknownSize) };

  const poolsWith = (allowance: Allowance): SizedPool[] =>
    requests.flatMap((request) => sized(request, settings, allowance) ?? []);
  const pools = poolsWith("safe");
  const thors = sizeThors(pools, settings);
  const thorOn = (pool: SizedPool): SizedThor | undefined => thors.find((thor) => runsWorkersOf(pool, thor));
  const podsOn = (pool: SizedPool): readonly Pod[] => podsFor(pool, pools, settings, hpccVersion, sizes);
  const needOf = (pool: SizedPool, thor = thorOn(pool)): Need =>
    thor ? workerNeed(pool, thor) : podNeed(pool, podsOn(pool));
  const faultsOf = (candidates: readonly SizedPool[]): Fault[] => {
    const tooSmall = candidates.flatMap((pool) => {
      const thor = thorOn(pool);
      return thor ? unfitForWorkers(pool, thor) : oversizedPod(pool, podsOn(pool));
    });
    if (tooSmall.length > 0) return tooSmall;
    return [...new Set(candidates.map(placeOf))].flatMap((place) =>
      shortfall(
        candidates.filter((pool) => placeOf(pool) === place).map((pool) => needOf(pool)),
        thors,
      ),
    );
  };

  const tight = faultsOf(pools);
  if (tight.length > 0) {
    const faults = faultsOf(poolsWith("least"));
    // The safe allowance's remedy is the better advice, where it concerns the same setting.
    if (faults.length > 0)
      return { faults: faults.map((fault) => tight.find(({ key }) => key === fault.key) ?? fault) };
  }
  const planned = pools.map((pool) =>
    counted(needOf(pool), pools.find((other) => placeOf(other) === placeOf(pool)) === pool),
  );
  const sizeOf = ({ workers, maxJobs, worker }: SizedThor): ThorSize => ({ workers, maxJobs, worker });
  const plannedThor = (thor: SizedThor): PlannedThor => {
    const pool = planned.find((each) => runsWorkersOf(each, thor));
    const job = pool && { pool: pool.name, nodes: Math.ceil(thor.workers / (pool.workersPerNode ?? 1)) };
    return { name: thor.name, ...sizeOf(thor), lingerMinutes: thor.lingerMinutes, job };
  };
  const engines = { thors: thors.map(plannedThor) };
  return { capacity: { pools: planned, ...engines, ...(tight.length > 0 && { tight }) }, faults: [] };
}

function sized(request: PoolRequest, settings: Settings, allowance: Allowance): SizedPool | undefined {
  const { vm } = request;
  if (vm === undefined) return undefined;
  const maxPods = request.maxPods ?? maxPodsFor(vm);
  return { ...request, vm, maxPods, room: roomOn(vm, maxPods, settings, allowance) };
}

/** Of several pools with one role, the first keeps the idle pods' nodes. */
function counted({ pool, idle, wanted, load, runs, workers }: Need, firstOfRole: boolean): PlannedPool {
  const maxCount = pool.maxCount ?? Math.min(POOL_NODE_LIMIT, Math.max(wanted, pool.minCount ?? 0));
  const minCount = Math.max(pool.minCount ?? 0, firstOfRole ? Math.min(idle, maxCount) : 0);
  const { name, role, engine, vmSize, vm, maxPods, zones, diskSizeGb, diskType, osSku, spot, labels, taints } = pool;
  return {
    name,
    role,
    ...(engine !== undefined && { engine }),
    vmSize,
    vm,
    maxPods,
    zones,
    diskSizeGb,
    diskType,
    osSku,
    spot,
    labels,
    taints,
    minCount,
    maxCount,
    runs,
    load,
    workersPerNode: workers?.perNode,
  };
}
