// Why pools cannot hold their pods, and which setting to change.
import { type Allowance, nodesFor, type Room, workerShare } from "../nodes/node-room";
import { describeSize, fitsIn, type ServiceSizes, type Size } from "../nodes/pod-sizes";
import { POOL_NODE_LIMIT, poolLabel } from "../nodes/pools";
import { type Diagnostic, errorIf, type Fault, warnings } from "../util/diagnostics";
import { sumOf } from "../util/values";
import {
  type PlacedPods,
  type PoolPod,
  requiredPods,
  runsWorkersOf,
  type SizedPool,
  withOtherPods,
  workerNodes,
  workersPerNode,
} from "./layout";
import type { Demand, PoolRequest } from "./requested-pools";
import type { Thor } from "./topology";

const SMALLEST_WORKER: Size = { milliCpu: 250, memoryMiB: 1024 };

/** A pool with the pods that the settings put on it. */
interface PoolLoad {
  readonly pool: SizedPool;
  readonly pods: readonly PoolPod[];
  readonly room: Room;
  /** Set on a pool of Thor's workers. */
  readonly thor?: Thor;
}

export function unknownSize({ sizeKey: key, vmSize: value }: PoolRequest): Fault {
  const example = JSON.stringify({ [value]: { cores: 8, memory_gib: 32 } });
  const message = `This size is not in the built-in table. Check its spelling, or state its figures in vm_sizes, as in ${example}.`;
  return { key, value, message };
}

/** The entry of `service_sizes` that sizes each of the chart's pods. */
const SIZED_BY: Record<string, Exclude<keyof ServiceSizes, `${string}AtOnce`> | undefined> = {
  Dali: "dali",
  "ECL Watch": "eclwatch",
  "ECL services": "eclservices",
  "query service": "queries",
  "DFU server": "dfuserver",
  "spray service": "spray",
  "compile job": "compileJob",
  "hThor job": "hthorJob",
  "Thor manager": "thorManager",
};

/** The setting in which the user asked for a pod's size, if they did. */
function sizeSetting({ name, path, target, setting }: PoolPod, { services, roxies }: Demand): string | undefined {
  if (name === "Roxie agent") return roxies.find((roxie) => roxie.name === target)?.agent.setting;
  const service = path?.endsWith(".eclAgentResources") === true ? "thorEclAgent" : SIZED_BY[name];
  return service === undefined ? setting : services[service].setting;
}

function oversizedPod({ pool, pods, room }: PoolLoad, demand: Demand): Fault[] {
  const pod = pods.find((candidate) => !fitsIn(candidate, room));
  if (pod === undefined) return [];
  const setting = sizeSetting(pod, demand);
  const message = `The ${pod.name} pod needs ${describeSize(pod)}, but this size leaves ${describeSize(room)} for pods. Choose a larger size${setting === undefined ? "" : `, or ask for less in ${setting}`}.`;
  return [{ key: pool.sizeKey, value: pool.vmSize, message }];
}

function undersizedWorkers({ pool: { vm, sizeKey }, room }: PoolLoad, { workerCpus: cpus, keys }: Thor): Fault[] {
  const share = workerShare(vm, room, cpus);
  const cause =
    cpus > vm.cores
      ? `A ${vm.name} node has only ${vm.cores} cores. Lower it`
      : `On ${vm.name} each worker would get ${describeSize(share)}, and it needs ${describeSize(SMALLEST_WORKER)}. Raise it`;
  const tooSmall = cpus > vm.cores || !fitsIn(SMALLEST_WORKER, share);
  return errorIf(tooSmall, keys.workerCpus, `${cause}, or choose a larger ${sizeKey}.`, cpus);
}

/** How many of a pool's nodes would hold its pods if no other pool had its label, not rounded up for workers. */
function nodesNeeded({ pods, room, thor }: PoolLoad): number {
  return thor ? workerNodes(pods, room) : nodesFor(requiredPods(pods), room);
}

/** A fault unless the pools with one label, each at its maximum, hold their pods between them. */
function tooFewNodes(loads: readonly PoolLoad[], thors: readonly Thor[]): Fault[] {
  const covered = sumOf(loads, (load) => (load.pool.maxCount ?? POOL_NODE_LIMIT) / nodesNeeded(load));
  const [first] = loads;
  if (first === undefined || covered > 1 - 1e-9) return [];
  const { pool, pods, room, thor } = first;
  const required = Math.ceil(nodesNeeded(first));
  const nodes = `${required} ${pool.vmSize} nodes`;
  const cause = thor
    ? `${thor.workers} workers in each of ${thor.maxJobs} jobs need ${nodes}, at ${workersPerNode(pods, room)} to a node`
    : `The ${poolLabel(pool)} pods need ${nodes}`;
  const busiest = thors.toSorted((a, b) => b.maxJobs - a.maxJobs).slice(0, pool.role === "services" ? 1 : 0);
  const lower = thor ? [thor.keys.workers, thor.keys.maxJobs] : busiest.map(({ keys }) => keys.maxJobs);
  const otherRemedy = `choose a larger ${pool.sizeKey}${lower.length > 0 ? `, or lower ${lower.join(" or ")}` : ""}`;
  if (required <= POOL_NODE_LIMIT)
    return [{ key: pool.maxKey, value: pool.maxCount, message: `${cause}. Raise it to ${required}, ${otherRemedy}.` }];
  const remedy =
    pool.engine === undefined ? `Add a ${thor ? "Thor" : pool.role} pool to node_pools` : "Divide it in two";
  const message = `${cause}, and an AKS pool holds ${POOL_NODE_LIMIT}. ${remedy}, ${otherRemedy}.`;
  return [{ key: thor?.keys.workers ?? pool.sizeKey, value: thor?.workers, message }];
}

/**
 * Sizes and counts leave the safe allowance for AKS's own pods. A fault is an error only if it remains with the least
 * allowance, and otherwise a warning.
 *
 * @param placed The pods of our own values, without helm_values.
 */
export function settingsFaults(
  placed: readonly PlacedPods[],
  pools: readonly SizedPool[],
  demand: Demand,
): Diagnostic[] {
  const faultsWith = (allowance: Allowance): Fault[] => {
    const loads = pools.map((pool): PoolLoad => {
      const own = placed.filter(({ matching }) => matching.includes(pool));
      const thor = demand.thors.find((each) => runsWorkersOf(pool, each));
      return { pool, pods: withOtherPods(pool, own), room: pool.room[allowance], thor };
    });
    const tooSmall = loads.flatMap((load) =>
      load.thor ? undersizedWorkers(load, load.thor) : oversizedPod(load, demand),
    );
    if (tooSmall.length > 0) return tooSmall;
    const loadsWith = (label: string): PoolLoad[] => loads.filter(({ pool }) => poolLabel(pool) === label);
    return [...new Set(pools.map(poolLabel))].flatMap((label) => tooFewNodes(loadsWith(label), demand.thors));
  };
  const safe = faultsWith("safe");
  const least = safe.length > 0 ? faultsWith("least") : [];
  // The safe allowance's remedy is the better advice, where it concerns the same setting.
  if (least.length > 0) return least.map((fault) => safe.find(({ key }) => key === fault.key) ?? fault);
  const ifCrowded = "leaves too little room if Azure adds pods of its own, such as Defender's. With those:";
  return warnings(...safe.map(({ key, message }) => `${key} ${ifCrowded} ${message}`));
}
