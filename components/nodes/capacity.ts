// The types of the capacity plan. capacity/ makes the plan, and the features read it.
import type { AskedSize, ServiceSizes, Size } from "./pod-sizes";
import type { NodePool } from "./pools";
import type { VmSize } from "./vm-sizes";

export interface ThorSize {
  /** Workers in each job. */
  readonly workers: number;
  /** Jobs that run at once, each with its own workers. */
  readonly maxJobs: number;
  /** The size of each worker's container. */
  readonly worker: Size;
}

export interface NamedThor extends ThorSize {
  /** The name by which jobs choose this Thor as their target. */
  readonly name: string;
  /** How long workers wait for another job. HPCC's own default is one minute. */
  readonly lingerMinutes?: number;
}

export interface Roxie {
  /** The target that queries are published to. */
  readonly name: string;
  /** The channels divide each file's parts among them. */
  readonly channels: number;
  /** The number of agents for each channel. */
  readonly replicas: number;
  /** The size of each agent's container. */
  readonly agent: AskedSize;
  /** If this is set, the Roxie has a pool of its own with this size. */
  readonly vmSize?: string;
}

export interface PlannedPool extends NodePool {
  readonly vm: VmSize;
  /** The names of the pods that run there. */
  readonly runs: readonly string[];
  /** Set on a pool that runs only Thor's workers. */
  readonly workersPerNode?: number;
  /** How many nodes' CPU or memory its pods take at their busiest, not rounded up. */
  readonly load: number;
}

export interface PlannedThor extends NamedThor {
  /** The pool that its workers go to first, and how many of those nodes one job takes. */
  readonly job?: { readonly pool: string; readonly nodes: number };
}

/** The sizes that go into our own values. helm_values is merged over those, and is not reflected here. */
export interface Sizes {
  readonly thors: readonly NamedThor[];
  readonly roxies: readonly Roxie[];
  readonly services: ServiceSizes;
  readonly pools: readonly PlannedPool[];
}

export interface Capacity {
  /** The system pool comes first. */
  readonly pools: readonly PlannedPool[];
  /** The Thors that will be deployed, with the changes of helm_values. */
  readonly thors: readonly PlannedThor[];
  readonly sizes: Sizes;
}
