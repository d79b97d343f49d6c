// What HPCC consists of, as lists. Checks aside, other files take engines and planes from here, or from `Plan.topology`.
import type { Device } from "../chart/planes";
import type { Roxie } from "../nodes/capacity";
import { type AskedSize, ROXIE_AGENT, type ServiceSizes, type Size, USUAL_SIZES } from "../nodes/pod-sizes";
import type { CapacitySettings, SERVICES } from "./engine-settings";
import { DEFAULT_THOR } from "./settings";

/** The names of the engines that `enable_thor` and `aks_enable_roxie` give. */
export const [MAIN_THOR, MAIN_ROXIE] = ["thor", "roxie"];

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

/** Each figure's key in `thor_clusters`, and the setting that gives it for the main Thor. */
const FIGURE_KEYS = {
  workers: ["workers", "thor_num_workers"],
  maxJobs: ["max_jobs", "thor_max_jobs"],
  workerCpus: ["worker_cpus", "thor_worker_cpus"],
} as const;

// Each list has a function of its own, because a check that reads an invalid setting is skipped whole.

/** The main one first, and the rest by name, so that the order in which they were typed changes nothing. */
function entriesOf<Entry>(
  map: Readonly<Record<string, Entry>>,
  main: string,
  hasMain: boolean,
): [string, Partial<Entry>][] {
  const others = Object.entries(map)
    .filter(([name]) => name !== main)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return hasMain ? [[main, map[main] ?? {}], ...others] : others;
}

export function listThors(settings: CapacitySettings): Thor[] {
  return entriesOf(settings.thor_clusters, MAIN_THOR, settings.enable_thor).map(([name, entry]) => {
    const isMain = name === MAIN_THOR;
    const figure = (key: keyof typeof DEFAULT_THOR): [number, string] => {
      const [own, tutorial] = FIGURE_KEYS[key];
      if (isMain && entry[own] === undefined) return [settings[tutorial], tutorial];
      return [entry[own] ?? DEFAULT_THOR[key], `thor_clusters.${name}.${own}`];
    };
    const [workers, maxJobs, workerCpus] = [figure("workers"), figure("maxJobs"), figure("workerCpus")];
    return {
      name,
      workers: workers[0],
      maxJobs: maxJobs[0],
      workerCpus: workerCpus[0],
      lingerMinutes: entry.linger_minutes,
      spot: entry.spot ?? (isMain && settings.thor_spot),
      vmSize: entry.vm_size,
      minNodes: entry.min_nodes,
      keys: { workers: workers[1], maxJobs: maxJobs[1], workerCpus: workerCpus[1] },
    };
  });
}

export function resized(
  usual: Size,
  { cpus, memory_gib: memory }: { cpus?: number; memory_gib?: number },
  setting: string,
): AskedSize {
  if ((cpus ?? memory) === undefined) return usual;
  return {
    milliCpu: cpus === undefined ? usual.milliCpu : Math.round(cpus * 1000),
    memoryMiB: memory === undefined ? usual.memoryMiB : Math.round(memory * 1024),
    setting,
  };
}

export function listRoxies(settings: CapacitySettings): Roxie[] {
  const { roxie_clusters: map, aks_enable_roxie: enabled } = settings;
  return entriesOf(map, MAIN_ROXIE, enabled || MAIN_ROXIE in map).map(([name, entry]) => ({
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
