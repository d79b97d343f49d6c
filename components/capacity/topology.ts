// What HPCC consists of, as lists. Checks aside, other files take engines and planes from here, or from `Plan.topology`.
import type { Device } from "../chart/planes";
import type { Roxie } from "../nodes/capacity";
import { type AskedSize, ROXIE_AGENT, type ServiceSizes, type Size, USUAL_SIZES } from "../nodes/pod-sizes";
import type { CapacitySettings, SERVICES } from "./engine-settings";
import { DEFAULT_THOR } from "./settings";

/** The names of the engines that `enable_thor` and `aks_enable_roxie` give. */
export const MAIN_THOR = "thor";
export const MAIN_ROXIE = "roxie";

export interface Thor {
  readonly name: string;
  readonly workers: number;
  readonly maxJobs: number;
  readonly workerCpus: number;
  /** How long workers wait for another job. HPCC's own default is one minute. */
  readonly lingerMinutes?: number;
  readonly spot: boolean;
  readonly vmSize?: string;
  readonly minNodes?: number;
  /** The settings to name in a message about each figure. */
  readonly keys: Readonly<Record<"workers" | "maxJobs" | "workerCpus", string>>;
}

export interface Topology {
  readonly thors: readonly Thor[];
  readonly roxies: readonly Roxie[];
  readonly services: ServiceSizes;
  /** Each mounted piece of each plane. */
  readonly devices: readonly Device[];
}

export const SMALLEST_ROXIE: Roxie = { name: MAIN_ROXIE, channels: 1, replicas: 1, agent: ROXIE_AGENT };

// Each list has a function of its own, because a check that reads an invalid setting is skipped whole.

/** The main engine first, and the rest by name, so that the order in which they were typed changes nothing. */
function inOrder<T>(map: Readonly<Record<string, T>>, main: string, hasMain: boolean): [string, Partial<T>][] {
  const others = Object.entries(map).filter(([name]) => name !== main);
  others.sort(([a], [b]) => (a < b ? -1 : 1));
  return hasMain ? [[main, map[main] ?? {}], ...others] : others;
}

export function listThors(settings: CapacitySettings): Thor[] {
  return inOrder(settings.thor_clusters, MAIN_THOR, settings.enable_thor).map(([name, entry]) => {
    const isMain = name === MAIN_THOR;
    // The main Thor takes each figure that its entry leaves out from a setting of its own.
    const keyOf = (own: keyof typeof entry, main: string): string =>
      isMain && entry[own] === undefined ? main : `thor_clusters.${name}.${own}`;
    return {
      name,
      workers: entry.workers ?? (isMain ? settings.thor_num_workers : DEFAULT_THOR.workers),
      maxJobs: entry.max_jobs ?? (isMain ? settings.thor_max_jobs : DEFAULT_THOR.maxJobs),
      workerCpus: entry.worker_cpus ?? (isMain ? settings.thor_worker_cpus : DEFAULT_THOR.workerCpus),
      lingerMinutes: entry.linger_minutes,
      spot: entry.spot ?? (isMain && settings.thor_spot),
      vmSize: entry.vm_size,
      minNodes: entry.min_nodes,
      keys: {
        workers: keyOf("workers", "thor_num_workers"),
        maxJobs: keyOf("max_jobs", "thor_max_jobs"),
        workerCpus: keyOf("worker_cpus", "thor_worker_cpus"),
      },
    };
  });
}

export function resized(usual: Size, asked: { cpus?: number; memory_gib?: number }, setting: string): AskedSize {
  if ((asked.cpus ?? asked.memory_gib) === undefined) return usual;
  const { cpus = usual.milliCpu / 1000, memory_gib: gib = usual.memoryMiB / 1024 } = asked;
  return { milliCpu: Math.round(cpus * 1000), memoryMiB: Math.round(gib * 1024), setting };
}

export function listRoxies(settings: CapacitySettings): Roxie[] {
  const { roxie_clusters: map, aks_enable_roxie: enabled } = settings;
  return inOrder(map, MAIN_ROXIE, enabled || MAIN_ROXIE in map).map(([name, entry]) => ({
    name,
    channels: entry.channels ?? SMALLEST_ROXIE.channels,
    replicas: entry.replicas ?? SMALLEST_ROXIE.replicas,
    agent: resized(SMALLEST_ROXIE.agent, entry, `roxie_clusters.${name}`),
    vmSize: entry.vm_size,
  }));
}

export function serviceSizes({ service_sizes: given }: CapacitySettings): ServiceSizes {
  const sizeOf = (service: (typeof SERVICES)[number], usual: Size): AskedSize =>
    resized(usual, given[service] ?? {}, `service_sizes.${service}`);
  const dali = sizeOf("dali", USUAL_SIZES.dali);
  return {
    dali,
    coalescer: { ...USUAL_SIZES.coalescer, memoryMiB: dali.memoryMiB },
    eclwatch: sizeOf("eclwatch", USUAL_SIZES.eclwatch),
    eclservices: sizeOf("eclservices", USUAL_SIZES.eclservices),
    queries: sizeOf("queries", USUAL_SIZES.queries),
    dfuserver: sizeOf("dfuserver", USUAL_SIZES.dfuserver),
    spray: sizeOf("spray", USUAL_SIZES.spray),
    compileJob: sizeOf("compile", USUAL_SIZES.compileJob),
    hthorJob: sizeOf("hthor", USUAL_SIZES.hthorJob),
    thorManager: sizeOf("thor_manager", USUAL_SIZES.thorManager),
    thorEclAgent: sizeOf("thor_workflow", USUAL_SIZES.thorEclAgent),
    compilesAtOnce: given.compile?.at_once ?? USUAL_SIZES.compilesAtOnce,
    hthorJobsAtOnce: given.hthor?.at_once ?? USUAL_SIZES.hthorJobsAtOnce,
  };
}

/** Every Roxie is reached through the one query service. */
export function hasQueryService(settings: CapacitySettings): boolean {
  return listRoxies(settings).length > 0;
}
