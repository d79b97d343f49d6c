// What runs on each pool, and how many of its nodes that takes.
import { chartFeatures, sharesEclAgent } from "../chart/versions";
import { runsRestic } from "../features/backup/plan";
import { copiesPerNode, nodesFor, type Room, workerShare } from "../nodes/node-room";
import {
  CLUSTER_ADD_ON_PODS,
  ENTRA_PROXY_POD,
  plus,
  type Pod,
  roxiePods,
  servicePods,
  type ServiceSizes,
  SIDECAR,
  type Size,
  sprayPods,
} from "../nodes/pod-sizes";
import { homeOf, placeOf, type PoolRole, SYSTEM_POOL } from "../nodes/pools";
import type { VmSize } from "../nodes/vm-sizes";
import type { Settings } from "../plan/features";
import type { PoolRequest } from "./requested-pools";
import { backupSizeOf, MAIN_THOR, roxiesOf, type Thor, thorsOf } from "./topology";

export const GENERAL_POOL_NODES = 3;

export interface SizedPool extends PoolRequest {
  readonly vm: VmSize;
  readonly maxPods: number;
  readonly room: Room;
}

export interface SizedThor extends Thor {
  /** Each worker's container. */
  readonly worker: Size;
}

/** The nodes that one pool would take if it ran the whole of its role alone. */
export interface Need {
  readonly pool: SizedPool;
  readonly idle: number;
  readonly required: number;
  /** The default maximum. */
  readonly wanted: number;
  /** How many nodes' CPU or memory the pods take at their busiest, not rounded up. */
  readonly load: number;
  readonly runs: readonly string[];
  /** Set on a pool of Thor's workers. */
  readonly workers?: { readonly thor: SizedThor; readonly perNode: number };
}

export function runsWorkersOf(
  { role, engine = MAIN_THOR }: Pick<PoolRequest, "role" | "engine">,
  { name }: Thor,
): boolean {
  return role === "thor" && engine === name;
}

/** A Thor's workers are all alike, so the smallest share on any of its pools sets their size. */
export function sizeThors(pools: readonly SizedPool[], settings: Settings): SizedThor[] {
  return thorsOf(settings).map((thor) => {
    const shares = pools
      .filter((pool) => runsWorkersOf(pool, thor))
      .map(({ vm, room }) => workerShare(vm, room, thor.workerCpus));
    const worker = {
      milliCpu: Math.min(...shares.map(({ milliCpu }) => milliCpu)),
      memoryMiB: Math.min(...shares.map(({ memoryMiB }) => memoryMiB)),
    };
    return { ...thor, worker };
  });
}

/** Those on the services' nodes that are not the chart's. */
export function ownPods(settings: Settings): Pod[] {
  const pods: (Pod | false)[] = [
    runsRestic(settings) && { ...backupSizeOf(settings), name: "backup", when: "burst" },
    settings.authn_entra !== undefined && { ...ENTRA_PROXY_POD, name: "sign-in proxy", when: "idle" },
  ];
  return pods.filter((pod) => pod !== false);
}

export function podsFor(
  pool: SizedPool,
  pools: readonly SizedPool[],
  settings: Settings,
  hpccVersion: string,
  sizes: ServiceSizes,
): readonly Pod[] {
  const roxies = roxiesOf(settings);
  const isHomeOf = (role: PoolRole, engine?: string): boolean => homeOf(role, engine, pools) === placeOf(pool);
  const services = {
    sizes,
    thorJobs: thorsOf(settings).map(({ maxJobs }) => maxJobs),
    roxie: roxies.length > 0,
    multipliedStubs: !chartFeatures(hpccVersion).helperResources,
    sharedEclAgent: sharesEclAgent(hpccVersion, settings.enable_internal_tls),
  };
  return [
    ...(isHomeOf("services") ? servicePods(services) : []),
    ...(isHomeOf("services") ? ownPods(settings) : []),
    ...roxies.filter(({ name }) => isHomeOf("roxie", name)).flatMap(roxiePods),
    ...(isHomeOf("spray") ? sprayPods(sizes) : []),
    ...(isHomeOf("services") && pool.name === SYSTEM_POOL ? CLUSTER_ADD_ON_PODS : []),
  ];
}

export function workerNeed(pool: SizedPool, thor: SizedThor): Need {
  const perNode = copiesPerNode(plus(thor.worker, SIDECAR), pool.room);
  const load = (thor.workers * thor.maxJobs) / perNode;
  const required = Math.ceil(load);
  return { pool, idle: 0, required, wanted: required, load, runs: ["Thor worker"], workers: { thor, perNode } };
}

export function podNeed(pool: SizedPool, pods: readonly Pod[]): Need {
  const nodes = (...moments: Pod["when"][]): number =>
    nodesFor(
      pods.filter(({ when }) => moments.includes(when)),
      pool.room,
    );
  // One node to spare, because the scheduler spreads pods where this packs them.
  const wanted =
    pool.role === "general" ? GENERAL_POOL_NODES : Math.max(nodes("idle", "job", "burst"), pool.minCount ?? 0) + 1;
  return {
    pool,
    idle: nodes("idle"),
    required: nodes("idle", "job"),
    wanted,
    load: pods.reduce(
      (sum, pod) =>
        sum + (pod.count ?? 1) * Math.max(pod.milliCpu / pool.room.milliCpu, pod.memoryMiB / pool.room.memoryMiB),
      0,
    ),
    runs: [...new Set(pods.map(({ name }) => name))],
  };
}
