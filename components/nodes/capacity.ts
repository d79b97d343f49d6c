// The capacity plan's shape. capacity/ makes it, and the features read it.
import type { NamedThor, Roxie } from "./engines";
import type { ServiceSizes } from "./pod-sizes";
import type { NodePool } from "./pools";
import type { VmSize } from "./vm-sizes";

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
