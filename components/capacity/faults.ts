// Why pools cannot hold their pods, and which setting to change.
import { workerShare } from "../nodes/node-room";
import { describeSize, fitsIn, type Pod, type Size } from "../nodes/pod-sizes";
import { placeOf, POOL_NODE_LIMIT } from "../nodes/pools";
import type { Fault } from "../util/diagnostics";
import type { Need, SizedPool } from "./needs";
import type { PoolRequest } from "./requested-pools";
import type { Thor } from "./topology";

const SMALLEST_WORKER: Size = { milliCpu: 250, memoryMiB: 1024 };

export function unknownSize({ sizeKey, vmSize }: PoolRequest): Fault {
  const statement = JSON.stringify({ [vmSize]: { cores: 8, memory_gib: 32 } });
  return {
    key: sizeKey,
    value: vmSize,
    message: `This size is not in the built-in table. Check its spelling, or state its figures in vm_sizes, as in ${statement}.`,
  };
}

export function oversizedPod({ room, sizeKey, vmSize }: SizedPool, pods: readonly Pod[]): Fault[] {
  const pod = pods.find((candidate) => !fitsIn(candidate, room));
  if (pod === undefined) return [];
  const message = `The ${pod.name} pod needs ${describeSize(pod)}, but this size leaves ${describeSize(room)} for pods. Choose a larger size${pod.setting === undefined ? "" : `, or ask for less in ${pod.setting}`}.`;
  return [{ key: sizeKey, value: vmSize, message }];
}

export function unfitForWorkers({ vm, room, sizeKey }: SizedPool, { workerCpus: cpus, keys }: Thor): Fault[] {
  const key = keys.workerCpus;
  if (cpus > vm.cores) {
    return [
      {
        key,
        value: cpus,
        message: `A ${vm.name} node has only ${vm.cores} cores. Lower it, or choose a larger ${sizeKey}.`,
      },
    ];
  }
  const share = workerShare(vm, room, cpus);
  if (fitsIn(SMALLEST_WORKER, share)) return [];
  const message = `On ${vm.name} each worker would get ${describeSize(share)}, and it needs ${describeSize(SMALLEST_WORKER)}. Raise it, or choose a larger ${sizeKey}.`;
  return [{ key, value: cpus, message }];
}

/** Whether the pools of one role, each at its maximum, hold that role's pods between them. */
export function shortfall(needs: readonly Need[], thors: readonly Thor[]): Fault[] {
  const covered = needs.reduce((sum, { pool: { maxCount = POOL_NODE_LIMIT }, required, workers }) => {
    if (workers === undefined) return sum + maxCount / required;
    return sum + (maxCount * workers.perNode) / (workers.thor.workers * workers.thor.maxJobs);
  }, 0);
  const [first] = needs;
  if (first === undefined || covered > 1 - 1e-9) return [];
  const { pool, required, workers } = first;
  const nodes = `${required} ${pool.vmSize} nodes`;
  const cause = workers
    ? `${workers.thor.workers} workers in each of ${workers.thor.maxJobs} jobs need ${nodes}, at ${workers.perNode} to a node`
    : `The ${placeOf(pool)} pods need ${nodes}`;
  const busiest = thors.toSorted((a, b) => b.maxJobs - a.maxJobs).slice(0, pool.role === "services" ? 1 : 0);
  const lower = workers
    ? [workers.thor.keys.workers, workers.thor.keys.maxJobs]
    : busiest.map(({ keys }) => keys.maxJobs);
  const fewer = `choose a larger ${pool.sizeKey}${lower.length > 0 ? `, or lower ${lower.join(" or ")}` : ""}`;
  if (required <= POOL_NODE_LIMIT)
    return [{ key: pool.maxKey, value: pool.maxCount, message: `${cause}. Raise it to ${required}, ${fewer}.` }];
  const more =
    pool.engine === undefined ? `Add a ${workers ? "Thor" : pool.role} pool to node_pools` : "Divide it in two";
  const message = `${cause}, and an AKS pool holds ${POOL_NODE_LIMIT}. ${more}, ${fewer}.`;
  return [{ key: workers?.thor.keys.workers ?? pool.sizeKey, value: workers?.thor.workers, message }];
}
