// How much of a node HPCC can use, and how many nodes a set of pods takes.
import { fitsIn, minus, SIDECAR, type Size, times } from "./pod-sizes";
import type { VmSize } from "./vm-sizes";

export interface Room extends Size {
  readonly pods: number;
}

/**
 * What the pods that AKS runs on every node request: about 375m and 700 MiB for networking and storage drivers.
 * `safe` leaves room for Defender for Containers too, which a subscription can add by itself, and for growth in AKS's pods.
 */
const SYSTEM_PODS = {
  least: { milliCpu: 400, memoryMiB: 768, pods: 12 },
  safe: { milliCpu: 700, memoryMiB: 1024, pods: 14 },
} as const satisfies Record<string, Room>;
export type Allowance = keyof typeof SYSTEM_PODS;

/**
 * Enough pods for a one-core worker on every core. AKS reserves memory for each pod, so its default of 250 is costly.
 * The figure is part of each pool's name, so a change to it replaces every pool.
 */
export function maxPodsFor(vm: VmSize): number {
  return Math.min(250, Math.max(50, vm.cores + 16));
}

/** What the kubelet offers to pods, after AKS's published reservations. */
export function allocatable(vm: VmSize, maxPods: number): Size {
  const reservedCpu = vm.cores <= 2 ? 20 + 40 * vm.cores : 100 + 10 * vm.cores;
  const nominalMiB = vm.memoryGiB * 1024;
  // Linux reports less memory than the size's name promises. This is our allowance, not a published figure.
  const kernelMiB = 160 + 0.02 * nominalMiB;
  const reservedMiB = Math.min(20 * maxPods + 50, nominalMiB / 4) + 100;
  return { milliCpu: vm.cores * 1000 - reservedCpu, memoryMiB: Math.floor(nominalMiB - kernelMiB - reservedMiB) };
}

/** @param nodePods What runs on every node besides AKS's own pods. */
export function roomOn(vm: VmSize, maxPods: number, nodePods: readonly Size[], allowance: Allowance): Room {
  const system = SYSTEM_PODS[allowance];
  return { ...[system, ...nodePods].reduce(minus, allocatable(vm, maxPods)), pods: maxPods - system.pods };
}

/** The size of one worker's container, when workers of `cpus` cores each divide the node between them. */
export function workerShare(vm: VmSize, room: Room, cpus: number): Size {
  const workers = Math.max(1, Math.min(room.pods, Math.floor(vm.cores / cpus)));
  const share = minus(
    { milliCpu: Math.floor(room.milliCpu / workers), memoryMiB: Math.floor(room.memoryMiB / workers) },
    SIDECAR,
  );
  return { ...share, milliCpu: Math.min(share.milliCpu, cpus * 1000) };
}

export function copiesPerNode(pod: Size, room: Room): number {
  if (!fitsIn(pod, room)) return 0;
  const ratio = (free: number, needed: number): number => (needed === 0 ? Infinity : free / needed);
  return Math.floor(Math.min(room.pods, ratio(room.milliCpu, pod.milliCpu), ratio(room.memoryMiB, pod.memoryMiB)));
}

/** Counting stops here, at the most nodes that an AKS cluster can have. */
const MOST_NODES = 5000;

/** How many nodes the pods take, if the largest are packed first. A pod that fits no node counts as one node. */
export function nodesFor(pods: readonly (Size & { readonly count?: number })[], room: Room): number {
  const nodes: Room[] = [];
  for (const pod of pods.toSorted((a, b) => b.memoryMiB - a.memoryMiB || b.milliCpu - a.milliCpu)) {
    for (let index = 0, left = pod.count ?? 1; left > 0 && index < MOST_NODES; index++) {
      const free = nodes[index] ?? room;
      const copies = Math.min(left, Math.max(copiesPerNode(pod, free), index === nodes.length ? 1 : 0));
      if (copies > 0) nodes[index] = { ...minus(free, times(pod, copies)), pods: free.pods - copies };
      left -= copies;
    }
  }
  return nodes.length;
}
