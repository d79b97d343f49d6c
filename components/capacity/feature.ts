import type { Capacity, PlannedPool } from "../nodes/capacity";
import { retirementNotice } from "../nodes/vm-sizes";
import type { Feature } from "../shared/feature";
import { type Diagnostic, warnings } from "../util/diagnostics";
import { ENGINE_CHECKS } from "./engine-checks";
import { type CapacitySettings, ENGINE_SETTINGS } from "./engine-settings";
import { POOL_CHECKS } from "./pool-checks";
import { COMPUTE_SETTINGS } from "./settings";

/** A pool's spare half is let pass up to this many cores, two small nodes' worth. */
const SPARE_CORES = 8;

function unusedPool({ name, role, vm, minCount, load }: PlannedPool): string | false {
  const remedy =
    role === "thor"
      ? "Lower its minimum, or give its Thor more workers"
      : "Choose fewer or smaller nodes, or a larger Roxie in roxie_clusters";
  return (
    (role === "thor" || role === "roxie") &&
    load < minCount / 2 &&
    (minCount - load) * vm.cores > SPARE_CORES &&
    `The pool ${name} always runs ${minCount * vm.cores} vCPUs, and its engine can use ${Math.ceil((100 * load) / minCount)}% of them. ${remedy}.`
  );
}

function poolWarnings({ pools }: Capacity): Diagnostic[] {
  const [system] = pools;
  return warnings(
    ...pools.map(({ vm }) => retirementNotice(vm)),
    ...pools.map(unusedPool),
    system &&
      (system.minCount < 2 || system.vm.cores < 4) &&
      "Microsoft asks for two system nodes of four cores; AKS may refuse fewer, or run poorly on them.",
  );
}

export const compute = {
  title: "Thor, Roxie and nodes",
  settings: COMPUTE_SETTINGS,
  checks: POOL_CHECKS,
  planChecks: [(_, { capacity }) => poolWarnings(capacity)],
} satisfies Feature<CapacitySettings>;

export const engines = {
  title: "More engines, and service sizes",
  settings: ENGINE_SETTINGS,
  checks: ENGINE_CHECKS,
} satisfies Feature<CapacitySettings>;
