// The features for pools and engines, with the checks that need no pods. faults.ts and fit.ts check the pods.
import type { Capacity, PlannedPool } from "../nodes/capacity";
import { SYSTEM_POOL } from "../nodes/pools";
import { retirementNotice } from "../nodes/vm-sizes";
import { type Check, refuse } from "../settings/check";
import { NOT_TEXT, NOT_TEXT_IN_YAML, USED_BY_CHART } from "../settings/names";
import type { Feature } from "../shared/feature";
import { type Diagnostic, type Fault, warnings } from "../util/diagnostics";
import { type CapacitySettings, ENGINE_SETTINGS } from "./engine-settings";
import { largestEphemeralDisk, type PoolRequest, requestedPools } from "./requested-pools";
import { COMPUTE_SETTINGS } from "./settings";
import { listRoxies, listThors, MAIN_ROXIE, MAIN_THOR } from "./topology";

function poolFaults(pool: PoolRequest, pools: readonly PoolRequest[], settings: CapacitySettings): Fault[] {
  const {
    name,
    role,
    engine,
    key,
    vm,
    vmSize,
    sizeKey,
    maxKey,
    minCount = 0,
    maxCount = Infinity,
    diskSizeGb = 30,
  } = pool;
  const faults: Fault[] = [];
  const when = (broken: boolean, fault: Fault): number | false => broken && faults.push(fault);
  const localDisk = largestEphemeralDisk(vm);

  const namesakes = pools.filter((other) => other.name === name);
  const owner = namesakes.find((other) => other.engine !== undefined);
  when(namesakes[0] !== pool, {
    key: name in settings.node_pools ? `node_pools.${name}` : key,
    message: owner
      ? `The pool of ${owner.key} has this name too. Rename one of the two.`
      : "A built-in pool with another role has this name. Rename yours.",
  });
  when(minCount > maxCount, {
    key: maxKey,
    value: maxCount,
    message: `It is below the minimum of the pool ${name}, ${minCount}. Raise it, or lower that.`,
  });
  when(pool.spot === true && role === "services", {
    key: `${key}.spot`,
    value: true,
    message:
      "Azure may take a spot node away at any moment, and Dali and Thor's managers run here. Use spot for another role.",
  });
  when(vm?.arm === true && role !== "general" && role !== "system", {
    key: sizeKey,
    value: vmSize,
    message: "This is an Arm size, and HPCC's images are for x86-64. Choose a size with no p in its name.",
  });
  when(pool.diskType === "Ephemeral" && vm !== undefined && localDisk === undefined, {
    key: `${key}.disk_type`,
    value: pool.diskType,
    message: `No local disk is known for ${vmSize}. Use Managed, choose a size with a d in its name, or state local_disk_gib in vm_sizes.`,
  });
  when(pool.diskType === "Ephemeral" && diskSizeGb > (localDisk ?? Infinity), {
    key: `${key}.disk_size_gb`,
    value: diskSizeGb,
    message: `An ephemeral disk on ${vmSize} holds ${String(localDisk)} GiB. Lower it, or use Managed.`,
  });
  const users =
    role === "thor"
      ? listThors(settings).filter((thor) => thor.name === MAIN_THOR)
      : listRoxies(settings).filter((roxie) => roxie.vmSize === undefined);
  when((role === "thor" || role === "roxie") && engine === undefined && users.length === 0, {
    key: `${key}.role`,
    value: role,
    message:
      role === "roxie" && listRoxies(settings).length > 0
        ? "Nothing would run there: each Roxie has a vm_size, and so a pool of its own. Remove the pool, or one vm_size."
        : `Nothing would run there. Set ${role === "thor" ? "enable_thor" : "aks_enable_roxie"} to true, or remove the pool.`,
  });
  when(
    name === SYSTEM_POOL && (/^Standard_B/i.test(vmSize) || (vm !== undefined && (vm.cores < 2 || vm.memoryGiB < 4))),
    {
      key: sizeKey,
      value: vmSize,
      message: "AKS refuses a system pool of the B series, or with less than 2 cores and 4 GiB. Choose another size.",
    },
  );
  return faults;
}

export const POOL_CHECKS: readonly Check<CapacitySettings>[] = [
  (settings) => requestedPools(settings).flatMap((pool, _, pools) => poolFaults(pool, pools, settings)),
  refuse(
    "aks_shared_system_pool",
    (s) => s.aks_shared_system_pool && Object.values(s.node_pools).some(({ role }) => role === "services"),
    "node_pools has a pool for the services too. Keep one of the two.",
  ),
  refuse(
    "thor_spot",
    (s) => s.thor_spot && !s.enable_thor,
    "There is no Thor to run on spot nodes. Set enable_thor to true, or remove this.",
  ),
];

function whyNot(name: string, otherKind: readonly string[]): string | false {
  if (NOT_TEXT_IN_YAML.test(name)) return NOT_TEXT;
  if (USED_BY_CHART.test(name)) return "The chart uses this name, or its ending, for a part of HPCC. Choose another.";
  return otherKind.includes(name) && "A Thor and a Roxie cannot share a name. Choose another.";
}

function nameFaults(
  setting: "thor_clusters" | "roxie_clusters",
  otherKind: readonly string[],
  settings: CapacitySettings,
): Fault[] {
  return Object.keys(settings[setting]).flatMap((name) => {
    const message = whyNot(name, otherKind);
    return message === false ? [] : { key: `${setting}.${name}`, message };
  });
}

function mainThorFaults(settings: CapacitySettings): Fault[] {
  const [key, entry] = [`thor_clusters.${MAIN_THOR}`, settings.thor_clusters[MAIN_THOR]];
  if (entry === undefined) return [];
  if (!settings.enable_thor)
    return [{ key, message: "This refines the Thor that enable_thor turns off. Remove one of the two." }];
  const [pool] = Object.entries(settings.node_pools).find(([, { role }]) => role === "thor") ?? [];
  return (["vm_size", "min_nodes"] as const)
    .filter((each) => pool !== undefined && entry[each] !== undefined)
    .map((each) => ({ key: `${key}.${each}`, message: `This Thor runs on node_pools.${String(pool)}. Set it there.` }));
}

export const ENGINE_CHECKS: readonly Check<CapacitySettings>[] = [
  (s) => nameFaults("thor_clusters", [MAIN_ROXIE], s),
  (s) =>
    nameFaults("roxie_clusters", [MAIN_THOR, ...Object.keys(s.thor_clusters).filter((name) => name !== MAIN_ROXIE)], s),
  mainThorFaults,
  (s) =>
    Object.entries(s.service_sizes)
      .filter(([service, { at_once }]) => at_once !== undefined && service !== "compile" && service !== "hthor")
      .map(([service, { at_once: value }]) => ({
        key: `service_sizes.${service}.at_once`,
        value,
        message: "Only compile and hthor take it. Remove it; a Thor's jobs at once are its max_jobs.",
      })),
];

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
