// The features for pools and engines, with the checks that need no pods. faults.ts and fit.ts check the pods.
import type { Capacity, PlannedPool } from "../nodes/capacity";
import { SYSTEM_POOL } from "../nodes/pools";
import { retirementNotice } from "../nodes/vm-sizes";
import { refuse } from "../settings/check";
import { NOT_TEXT, NOT_TEXT_IN_YAML, USED_BY_CHART } from "../settings/names";
import type { Feature } from "../shared/feature";
import { type Diagnostic, errorIf, errorsIn, type Fault, warnings } from "../util/diagnostics";
import { type CapacitySettings, ENGINE_SETTINGS } from "./engine-settings";
import { largestEphemeralDisk, type PoolRequest, requestedPools } from "./requested-pools";
import { COMPUTE_SETTINGS } from "./settings";
import { listRoxies, MAIN_ROXIE, MAIN_THOR } from "./topology";

function poolSizeFaults({ name, role, key, vm, vmSize, sizeKey, diskType, diskSizeGb = 30 }: PoolRequest): Fault[] {
  const localDisk = largestEphemeralDisk(vm);
  const isEphemeral = diskType === "Ephemeral";
  const isTooSmall = /^Standard_B/i.test(vmSize) || (vm !== undefined && (vm.cores < 2 || vm.memoryGiB < 4));
  const arm = "This is an Arm size, and HPCC's images are for x86-64. Choose a size with no p in its name.";
  const noDisk = `No local disk is known for ${vmSize}. Use Managed, choose a size with a d in its name, or state local_disk_gib in vm_sizes.`;
  const smallDisk = `An ephemeral disk on ${vmSize} holds ${String(localDisk)} GiB. Lower it, or use Managed.`;
  const smallSystem =
    "AKS refuses a system pool of the B series, or with less than 2 cores and 4 GiB. Choose another size.";
  return [
    ...errorIf(vm?.arm === true && role !== "general" && role !== "system", sizeKey, arm, vmSize),
    ...errorIf(isEphemeral && vm !== undefined && localDisk === undefined, `${key}.disk_type`, noDisk, diskType),
    ...errorIf(isEphemeral && diskSizeGb > (localDisk ?? Infinity), `${key}.disk_size_gb`, smallDisk, diskSizeGb),
    ...errorIf(name === SYSTEM_POOL && isTooSmall, sizeKey, smallSystem, vmSize),
  ];
}

function poolUseFaults(pool: PoolRequest, pools: readonly PoolRequest[], settings: CapacitySettings): Fault[] {
  const { name, role, engine, key, maxKey, minCount = 0, maxCount = Infinity } = pool;
  const namesakes = pools.filter((other) => other.name === name);
  const owner = namesakes.find((other) => other.engine !== undefined);
  const nameTaken = owner
    ? `The pool of ${owner.key} has this name too. Rename one of the two.`
    : "A built-in pool with another role has this name. Rename yours.";
  const belowMinimum = `It is below the minimum of the pool ${name}, ${minCount}. Raise it, or lower that.`;
  const onSpot =
    "Azure may take a spot node away at any moment, and Dali and Thor's managers run here. Use spot for another role.";
  const roxies = listRoxies(settings);
  const isUsed = role === "thor" ? settings.enable_thor : role !== "roxie" || roxies.some(({ vmSize }) => !vmSize);
  const unused =
    role === "roxie" && roxies.length > 0
      ? "Nothing would run there: each Roxie has a vm_size, and so a pool of its own. Remove the pool, or one vm_size."
      : `Nothing would run there. Set ${role === "thor" ? "enable_thor" : "aks_enable_roxie"} to true, or remove the pool.`;
  return [
    ...errorIf(namesakes[0] !== pool, name in settings.node_pools ? `node_pools.${name}` : key, nameTaken),
    ...errorIf(minCount > maxCount, maxKey, belowMinimum, maxCount),
    ...errorIf(pool.spot === true && role === "services", `${key}.spot`, onSpot, true),
    ...errorIf(engine === undefined && !isUsed, `${key}.role`, unused, role),
  ];
}

function engineNameFaults(setting: string, entries: object, otherKind: readonly string[]): Fault[] {
  return Object.keys(entries).flatMap((name) =>
    errorsIn(
      `${setting}.${name}`,
      NOT_TEXT_IN_YAML.test(name) && NOT_TEXT,
      USED_BY_CHART.test(name) && "The chart uses this name, or its ending, for a part of HPCC. Choose another.",
      otherKind.includes(name) && "A Thor and a Roxie cannot share a name. Choose another.",
    ).slice(0, 1),
  );
}

function mainThorFaults(settings: CapacitySettings): Fault[] {
  const key = `thor_clusters.${MAIN_THOR}`;
  const entry = settings.thor_clusters[MAIN_THOR];
  if (entry === undefined) return [];
  if (!settings.enable_thor)
    return errorsIn(key, "This refines the Thor that enable_thor turns off. Remove one of the two.");
  const [pool] = Object.entries(settings.node_pools).find(([, { role }]) => role === "thor") ?? [];
  return (["vm_size", "min_nodes"] as const)
    .filter((each) => pool !== undefined && entry[each] !== undefined)
    .map((each) => ({ key: `${key}.${each}`, message: `This Thor runs on node_pools.${String(pool)}. Set it there.` }));
}

function atOnceFaults({ service_sizes: sizes }: CapacitySettings): Fault[] {
  const message = "Only compile and hthor take it. Remove it; a Thor's jobs at once are its max_jobs.";
  return Object.entries(sizes)
    .filter(([service, { at_once }]) => at_once !== undefined && service !== "compile" && service !== "hthor")
    .map(([service, { at_once: value }]) => ({ key: `service_sizes.${service}.at_once`, value, message }));
}

/** A pool that is less than half used gets a warning only if more than this many cores are idle. */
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
  checks: [
    (s) => requestedPools(s).flatMap((pool, _, pools) => [...poolUseFaults(pool, pools, s), ...poolSizeFaults(pool)]),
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
  ],
  planChecks: [(_, { capacity }) => poolWarnings(capacity)],
} satisfies Feature<CapacitySettings>;

export const engines = {
  title: "More engines, and service sizes",
  settings: ENGINE_SETTINGS,
  checks: [
    (s) => engineNameFaults("thor_clusters", s.thor_clusters, [MAIN_ROXIE]),
    (s) => {
      const thors = Object.keys(s.thor_clusters).filter((name) => name !== MAIN_ROXIE);
      return engineNameFaults("roxie_clusters", s.roxie_clusters, [MAIN_THOR, ...thors]);
    },
    mainThorFaults,
    atOnceFaults,
  ],
} satisfies Feature<CapacitySettings>;
