import { POOL_NODE_LIMIT, POOL_ROLES } from "../nodes/pools";
import { DEFAULT_VM_SIZE, vmSizeName } from "../nodes/vm-sizes";
import { zones } from "../settings/azure-kinds";
import { defaulted, optional, type ValuesOf } from "../settings/define";
import type { GeneralSettings } from "../settings/general";
import { decimal, listOf, lowerCaseText, mapOf, oneOf, record, text, wholeNumber, yesOrNo } from "../settings/kinds";

export const vmSize = text("a VM size such as `Standard_D4ds_v6`", /^Standard_[A-Za-z]+\d[\w-]{0,40}$/, vmSizeName);

export const THOR_FIGURES = {
  workers: wholeNumber(1, 5000),
  maxJobs: wholeNumber(1, 200),
  workerCpus: wholeNumber(1, 256),
};
export const DEFAULT_THOR = { workers: 2, maxJobs: 2, workerCpus: 2 };

const WORD = "[A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?";
// Kubernetes and AKS keep their own prefixes, but for these: Azure/AKS#1937 and #2866.
const OPEN_PREFIX = "([\\w.-]*\\.)?(node|kubelet)\\.kubernetes\\.io/";
const KEPT_PREFIX = "([\\w.-]*\\.)?(kubernetes\\.io|k8s\\.io|kubernetes\\.azure\\.com)/";
// https://learn.microsoft.com/azure/aks/use-labels#unavailable-labels; hpcc-role is ours.
const KEPT_NAME = "(hpcc-role|agentpool|storageprofile|storagetier|accelerator|node\\.kubernetes\\.io/instance-type)";
const RESERVED = `(?!${OPEN_PREFIX})${KEPT_PREFIX}|${KEPT_NAME}(=|:|$)`;
const KEY = `(?!${RESERVED})([a-z0-9]([a-z0-9.-]{0,200}[a-z0-9])?/)?${WORD}`;

const nodePool = record({
  role: oneOf(POOL_ROLES, { serv: "services", service: "services" }).schema,
  vm_size: vmSize.schema.optional(),
  min_count: wholeNumber(0, POOL_NODE_LIMIT).schema.optional(),
  max_count: wholeNumber(1, POOL_NODE_LIMIT).schema.optional(),
  disk_size_gb: wholeNumber(30, 2040).schema.optional(),
  disk_type: oneOf(["Managed", "Ephemeral"]).schema.optional(),
  zones: zones.schema.optional(),
  os_sku: oneOf(["Ubuntu", "AzureLinux"]).schema.optional(),
  labels: mapOf(
    text("a Kubernetes label name that is not reserved", new RegExp(`^${KEY}$`)),
    text("a Kubernetes label value", new RegExp(`^(${WORD})?$`)),
    50,
    "a map of labels",
  ).schema.optional(),
  taints: listOf(
    text(
      "a taint such as `team=data:NoSchedule`",
      new RegExp(`^${KEY}=(${WORD})?:(NoSchedule|PreferNoSchedule|NoExecute)$`),
    ),
    20,
  )
    // The nodes of such a pool never become ready: Azure/AKS#1412.
    .schema.refine(
      (taints) => new Set(taints.map((taint) => taint.replace(/=.*:/, ":"))).size === taints.length,
      "Two taints have the same key and effect. Keep one of the two.",
    )
    .optional(),
  spot: yesOrNo.schema.optional(),
});

const customSize = record({
  cores: wholeNumber(1, 1024).schema,
  memory_gib: decimal(1, 32768).schema,
  local_disk_gib: wholeNumber(1, 100_000).schema.optional(),
  usd_per_hour: decimal(0, 1000).schema.optional(),
});

export const COMPUTE_SETTINGS = {
  aks_node_size: defaulted(vmSize, DEFAULT_VM_SIZE, "The size of the nodes that run HPCC.", {
    effect: "replaces a pool, restarts pods",
  }),
  aks_max_node_count: optional(
    wholeNumber(2, POOL_NODE_LIMIT),
    "what the plan needs",
    "The most nodes in each of HPCC's pools.",
  ),
  vm_sizes: defaulted(
    mapOf(vmSize, customSize, 50, `a map from a VM size to ${customSize.takes}`),
    {},
    "Figures for sizes that the built-in table lacks or has wrong. `cores` and `memory_gib` are required.",
  ),
  enable_thor: defaulted(yesOrNo, true, "Deploy Thor.", { effect: "removes a pool, restarts pods" }),
  thor_num_workers: defaulted(THOR_FIGURES.workers, DEFAULT_THOR.workers, "Workers in each Thor job.", {
    effect: "restarts pods",
  }),
  thor_max_jobs: defaulted(
    THOR_FIGURES.maxJobs,
    DEFAULT_THOR.maxJobs,
    "Thor jobs that run at once, each with its own workers.",
    { effect: "restarts pods" },
  ),
  thor_worker_cpus: defaulted(
    THOR_FIGURES.workerCpus,
    DEFAULT_THOR.workerCpus,
    "A node's cores for each worker. Workers share the node's memory equally.",
    { effect: "restarts pods" },
  ),
  thor_spot: defaulted(yesOrNo, false, "Run Thor's workers, and nothing else, on spot nodes spread over zones.", {
    effect: "replaces a pool",
  }),
  aks_enable_roxie: defaulted(yesOrNo, false, "Deploy Roxie, and the query service on port 8002.", {
    effect: "restarts pods",
  }),
  aks_4nodepools: defaulted(yesOrNo, false, "Give the spray service and Roxie pools of their own.", {
    effect: "adds a pool, restarts pods",
  }),
  aks_shared_system_pool: defaulted(yesOrNo, false, "Run HPCC's services on the system pool, which saves a node.", {
    effect: "removes a pool",
  }),
  node_pools: defaulted(
    mapOf(
      // AKS allows 12 characters, and four go to a hash of the properties that cannot change.
      lowerCaseText(
        "a name of up to 8 letters and digits, starting with a letter, other than `system`",
        /^(?!system$)[a-z][a-z0-9]{0,7}$/,
      ),
      nodePool,
      50,
      `a map from a name to ${nodePool.takes}`,
    ),
    {},
    "Pools of your own. One with a role takes the place of the built-in pool for that role. See [sizing](sizing.md#your-own-pools).",
    { effect: "adds a pool" },
  ),
  availability_zones: defaulted(
    zones,
    [],
    "The zones that every pool spreads over, unless it names its own. Thor is quicker in one zone, so give its pool one.",
    {
      effect: "refused",
    },
  ),
  system_node_pool_vm_size: defaulted(vmSize, DEFAULT_VM_SIZE, "The size of the system pool's nodes.", {
    effect: "refused",
  }),
  system_node_pool_auto_scaling_min_nodes: defaulted(wholeNumber(1, POOL_NODE_LIMIT), 2, "The fewest system nodes."),
  system_node_pool_auto_scaling_max_nodes: optional(
    wholeNumber(1, POOL_NODE_LIMIT),
    "one more than it needs",
    "The most system nodes.",
  ),
  system_node_pool_max_pods: defaulted(
    wholeNumber(30, 250),
    50,
    "Pods on each system node. Each one reserves 20 MB of memory.",
    { effect: "refused" },
  ),
};

export type ComputeSettings = GeneralSettings & ValuesOf<typeof COMPUTE_SETTINGS>;
