// Which of the chart's pods run on which pool, and how many nodes they take there.
import { listWorkloads, type Workload } from "../chart/pods";
import { type Entry, rootEntry, type Values } from "../chart/reading";
import { admits, resolvePlacement } from "../chart/scheduling";
import { type Allowance, copiesPerNode, nodesFor, type Room } from "../nodes/node-room";
import { CLUSTER_ADD_ONS, compileServer, fitsIn, plus, type Pod, type ServiceSizes, SIDECAR } from "../nodes/pod-sizes";
import { POOL_NODE_LIMIT, ROLE_LABEL, SYSTEM_POOL } from "../nodes/pools";
import type { VmSize } from "../nodes/vm-sizes";
import { sumOf } from "../util/values";
import type { Demand, PoolRequest } from "./requested-pools";
import { MAIN_THOR, type Thor } from "./topology";

const GENERAL_POOL_NODES = 3;

export interface SizedPool extends PoolRequest {
  readonly vm: VmSize;
  readonly maxPods: number;
  /** What one node leaves for pods. */
  readonly room: Readonly<Record<Allowance, Room>>;
  /** The pods on it that are not the chart's. */
  readonly extraPods: readonly Pod[];
}

/** A set of identical pods of the chart, with the pools that they can run on. */
export interface PlacedPods extends Workload {
  /** The pools whose labels and taints admit them, whatever their size. */
  readonly matching: readonly SizedPool[];
  /** The matching pools that are made large enough for them. */
  readonly pools: readonly SizedPool[];
  /** Whether their node selector has the label `hpcc-role`. */
  readonly selectsRole: boolean;
}

/** A pod on a pool, of the chart or not. */
export type PoolPod = Pod & Partial<PlacedPods>;

/** A set of values, over the chart's defaults, and the pods that the chart makes of them. */
export interface Layout {
  readonly root: Entry;
  readonly pods: readonly PlacedPods[];
}

export function runsWorkersOf({ role, engine = MAIN_THOR }: PoolRequest, { name }: Thor): boolean {
  return role === "thor" && engine === name;
}

function place(root: Entry, workload: Workload, pools: readonly SizedPool[], region: string): PlacedPods {
  const placement = resolvePlacement(root, workload);
  const matching = pools.filter((pool) => admits(pool, region, placement));
  const fitting = matching.filter(({ room }) => !workload.requests || fitsIn(workload, room.least));
  // A general or system pool is not made larger for a pod that can also run on one of HPCC's pools.
  const hpccPools = fitting.filter(({ role }) => role !== "general" && role !== "system");
  const selectsRole = ROLE_LABEL in placement.nodeSelector;
  return { ...workload, matching, pools: hpccPools.length > 0 ? hpccPools : fitting, selectsRole };
}

/** Older charts request less for the compile server than its compiles use. It is given the same room with every chart. */
function withRoomForCompiles(workload: Workload, { compilesAtOnce }: ServiceSizes): Workload {
  if (workload.type !== "eclccserver" || !workload.path.endsWith(".stubResources")) return workload;
  const room = plus(compileServer(compilesAtOnce), SIDECAR);
  const milliCpu = Math.max(workload.milliCpu, room.milliCpu);
  return { ...workload, milliCpu, memoryMiB: Math.max(workload.memoryMiB, room.memoryMiB) };
}

export function layOut(values: Values, version: string, pools: readonly SizedPool[], demand: Demand): Layout {
  const root = rootEntry(values);
  const workloads = listWorkloads(root, version).map((workload) => withRoomForCompiles(workload, demand.services));
  return { root, pods: workloads.map((workload) => place(root, workload, pools, demand.region)) };
}

/** Pods are listed in this order: the services and Thor, their jobs, the features' pods, then Roxie and the file servers. */
function listingOrder({ type, isJob }: PoolPod): number {
  if (type === undefined) return 2;
  return type === "roxie" || type === "dafilesrv" ? 3 : Number(isJob === true && type !== "thor");
}

/** Adds the features' pods to some of the chart's, and the cluster's add-ons where HPCC shares the system pool. */
export function withOtherPods(pool: SizedPool, pods: readonly PlacedPods[]): PoolPod[] {
  const all = [...pods, ...pool.extraPods].sort((a, b) => listingOrder(a) - listingOrder(b));
  return pool.name === SYSTEM_POOL && (pool.role === "services" || pods.length > 0) ? [...all, CLUSTER_ADD_ONS] : all;
}

/** Each of several pools with one label is counted as if it ran all of their pods alone. */
export function podsOn(pool: SizedPool, placed: readonly PlacedPods[]): PoolPod[] {
  const own = placed.filter(({ pools }) => pools.includes(pool));
  return withOtherPods(pool, own);
}

/** The pods that must have a node for HPCC and Thor to work. */
export function requiredPods(pods: readonly Pod[]): Pod[] {
  return pods.filter(({ when }) => when !== "burst");
}

export function onlyWorkers(pods: readonly PoolPod[]): boolean {
  return pods.length > 0 && pods.every(({ thor }) => thor !== undefined);
}

export function workersPerNode(pods: readonly PoolPod[], room: Room): number {
  return Math.min(...pods.map((pod) => Math.max(1, copiesPerNode(pod, room)) * (pod.workersPerPod ?? 1)));
}

/** How many nodes Thor's worker pods fill, not rounded up. */
export function workerNodes(pods: readonly Pod[], room: Room): number {
  return sumOf(pods, (pod) => (pod.count ?? 1) / Math.max(1, copiesPerNode(pod, room)));
}

/** The pool's maximum: the one in the settings, or else enough for all of its pods at once. */
export function maxNodes({ role, room, minCount = 0, maxCount }: SizedPool, pods: readonly PoolPod[]): number {
  if (maxCount !== undefined) return maxCount;
  // The scheduler spreads pods where this packs them, so there is one node to spare. Workers fill their nodes either way.
  const spare = onlyWorkers(pods) || (role === "general" && pods.length === 0) ? 0 : 1;
  const wanted = Math.max(nodesFor(pods, room.safe), minCount) + spare;
  return Math.min(POOL_NODE_LIMIT, Math.max(wanted, role === "general" ? GENERAL_POOL_NODES : 0));
}
