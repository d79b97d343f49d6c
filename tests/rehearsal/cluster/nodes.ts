// Node objects for the pools that the program asked for, and the cluster autoscaler.
import { vmFigures } from "../azure/vm-sizes";
import type { Json } from "../world";
import { pathOf } from "./api";
import type { View } from "./controllers";

export interface Load {
  cpu: number;
  memory: number;
  pods: number;
}

/** AKS's published reservations, in millicores by the node's cores. */
const RESERVED_CPU = [
  [1, 60],
  [2, 100],
  [4, 140],
  [8, 180],
  [16, 260],
  [32, 420],
  [64, 740],
];
/** Taken off each node in place of AKS's own pods, which are not here. */
export const DAEMON_SETS: Load = { cpu: 400, memory: 1024, pods: 10 };
const KERNEL_SHARE = 0.02;
const SPOT = "kubernetes.azure.com/scalesetpriority";

/** What a node of a pool offers before any pod runs, in millicores and MiB. */
export function allocatableOn({ vmSize, maxPods = 250 }: Json): Load {
  const { cores, memoryGiB } = vmFigures(vmSize);
  const [step, reserved] = RESERVED_CPU.findLast(([from]) => from <= cores);
  const memory = memoryGiB * 1024 * (1 - KERNEL_SHARE) - Math.min(20 * maxPods + 50, memoryGiB * 256) - 100;
  return { cpu: cores * 1000 - reserved - 10 * (cores - step), memory: Math.floor(memory), pods: maxPods };
}

const less = (room: Load, load: Load): Load => ({
  cpu: room.cpu - load.cpu,
  memory: room.memory - load.memory,
  pods: room.pods - load.pods,
});
const holds = (room: Load, load: Load) => Object.values(less(room, load)).every((left) => left >= 0);
const roomOn = (pool: Json) => less(allocatableOn(pool), DAEMON_SETS);

function quantity(text: string | number = 0): number {
  const [, digits, unit] = /^([\d.]+)(\w*)$/.exec(String(text));
  return Number(digits) * { "": 1, m: 1e-3, Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, M: 1e6, G: 1e9 }[unit];
}

/** A pod's requests. Kubernetes takes a limit as the request when there is none. */
export function loadOf({ containers }: Json): Load {
  const total = (resource: string) =>
    containers.reduce(
      (sum, { resources }) => sum + quantity(resources?.requests?.[resource] ?? resources?.limits?.[resource]),
      0,
    );
  return { cpu: Math.round(total("cpu") * 1000), memory: total("memory") / 2 ** 20, pods: 1 };
}

function nodeOf(pool: Json, index: number): Json {
  const name = `aks-${pool.name}-${index}`;
  const spot = pool.scaleSetPriority === "Spot";
  const zones = pool.availabilityZones ?? ["0"];
  const labels = {
    ...pool.nodeLabels,
    ...(spot && { [SPOT]: "spot" }),
    agentpool: pool.name,
    "kubernetes.azure.com/mode": pool.mode.toLowerCase(),
    "kubernetes.io/hostname": name,
    "kubernetes.io/os": "linux",
    "topology.kubernetes.io/zone": zones[index % zones.length],
  };
  const taints = [...new Set<string>([...(pool.nodeTaints ?? []), ...(spot ? [`${SPOT}=spot:NoSchedule`] : [])])].map(
    (taint) => {
      const [key, value, effect] = taint.split(/[=:]/);
      return { key, value, effect };
    },
  );
  const { cpu, memory, pods } = roomOn(pool);
  const allocatable = { cpu: `${cpu}m`, memory: `${memory}Mi`, pods: String(pods), "ephemeral-storage": "100Gi" };
  const node = { apiVersion: "v1", kind: "Node", metadata: { name, labels }, spec: { taints } };
  const metadata = { ...node.metadata, annotations: { shape: JSON.stringify(node) } };
  return {
    ...node,
    metadata,
    status: { capacity: allocatable, allocatable, conditions: [{ type: "Ready", status: "True" }] },
  };
}

export async function syncNodes({ azure, cluster, api, nodes, pods }: View) {
  const wanted = azure
    .poolsOf(cluster)
    .flatMap((pool) => Array.from({ length: pool.count }, (_, index) => nodeOf(pool, index)));
  for (const node of wanted) {
    const present = nodes.find(({ metadata }) => metadata.name === node.metadata.name);
    if (present?.metadata.annotations.shape !== node.metadata.annotations.shape) await api.apply(node);
  }
  const isWanted = (name: string) => wanted.some(({ metadata }) => metadata.name === name);
  for (const node of nodes.filter(({ metadata }) => !isWanted(metadata.name))) await api.find(pathOf(node), "DELETE");
  for (const pod of pods.filter(({ spec }) => spec.nodeName && !isWanted(spec.nodeName)))
    await api.find(`${pathOf(pod)}?gracePeriodSeconds=0`, "DELETE");
}

function mayRunOn({ nodeSelector = {}, tolerations = [] }: Json, node: Json): boolean {
  const tolerated = (taint: Json) =>
    taint.effect === "PreferNoSchedule" ||
    tolerations.some(
      ({ key, operator, value = "" }) => key === taint.key && (operator === "Exists" || value === taint.value),
    );
  return (
    Object.entries(nodeSelector).every(([key, value]) => node.metadata.labels[key] === value) &&
    node.spec.taints.every(tolerated)
  );
}

/** Adds nodes, up to each pool's maximum, for pods that the real scheduler could not place. It never removes one. */
export async function autoscale({ azure, cluster, pods, report }: View) {
  const stuck = pods.filter(
    ({ spec, status }) => !spec.nodeName && status.conditions?.some(({ reason }) => reason === "Unschedulable"),
  );
  if (stuck.length === 0) return;
  const pools = azure.poolsOf(cluster).map((pool) => {
    const podsOn = (index: number) => pods.filter(({ spec }) => spec.nodeName === `aks-${pool.name}-${index}`);
    return {
      pool,
      free: Array.from({ length: pool.count }, (_, index) =>
        podsOn(index).reduce((room, { spec }) => less(room, loadOf(spec)), roomOn(pool)),
      ),
    };
  });
  for (const { metadata, spec, status } of stuck) {
    report(`pod ${metadata.name}: ${status.conditions[0].message}`);
    const load = loadOf(spec);
    const usable = pools.filter(({ pool }) => mayRunOn(spec, nodeOf(pool, 0)) && holds(roomOn(pool), load));
    let home = usable.find(({ free }) => free.some((room) => holds(room, load)));
    if (!home) {
      home = usable.find(({ pool, free }) => pool.enableAutoScaling && free.length < pool.maxCount);
      if (!home) continue;
      cluster.computed.counts[home.pool.name] = home.free.push(roomOn(home.pool));
    }
    const index = home.free.findIndex((room) => holds(room, load));
    home.free[index] = less(home.free[index], load);
  }
}
