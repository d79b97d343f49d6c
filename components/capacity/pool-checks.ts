import { SYSTEM_POOL } from "../nodes/pools";
import { type Check, refuse } from "../settings/check";
import type { Fault } from "../util/diagnostics";
import type { CapacitySettings } from "./engine-settings";
import { largestEphemeralDisk, type PoolRequest, requestedPools } from "./requested-pools";
import { MAIN_THOR, roxiesOf, thorsOf } from "./topology";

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
      ? thorsOf(settings).filter((thor) => thor.name === MAIN_THOR)
      : roxiesOf(settings).filter((roxie) => roxie.vmSize === undefined);
  when((role === "thor" || role === "roxie") && engine === undefined && users.length === 0, {
    key: `${key}.role`,
    value: role,
    message:
      role === "roxie" && roxiesOf(settings).length > 0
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
