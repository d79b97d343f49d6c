// The sizes of HPCC's two engines, Thor and Roxie.
import type { AskedSize, Size } from "./pod-sizes";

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
