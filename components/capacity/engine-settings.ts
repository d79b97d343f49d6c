import { POOL_NODE_LIMIT } from "../nodes/pools";
import { defaulted, type ValuesOf } from "../settings/define";
import { decimal, type Kind, lowerCaseText, mapOf, oneOf, record, wholeNumber, yesOrNo } from "../settings/kinds";
import { type ComputeSettings, THOR_FIGURES, vmSize } from "./settings";

/** With `node_pools`, this keeps within the 100 pools of an AKS cluster. */
const MOST_ENGINES = 20;

function engineName(longest: number): Kind<string> {
  return lowerCaseText(
    `a name of up to ${longest} letters, digits and single hyphens that starts with a letter`,
    new RegExp(`^(?=.{1,${longest}}$)[a-z][a-z0-9]*(-[a-z0-9]+)*$`),
  );
}

const size = { cpus: decimal(0.05, 256).schema.optional(), memory_gib: decimal(0.25, 4096).schema.optional() };

const thor = record({
  workers: THOR_FIGURES.workers.schema.optional(),
  max_jobs: THOR_FIGURES.maxJobs.schema.optional(),
  worker_cpus: THOR_FIGURES.workerCpus.schema.optional(),
  vm_size: vmSize.schema.optional(),
  spot: yesOrNo.schema.optional(),
  min_nodes: wholeNumber(0, POOL_NODE_LIMIT).schema.optional(),
  linger_minutes: wholeNumber(1, 1440).schema.optional(),
});

const roxie = record({
  replicas: wholeNumber(1, 16).schema.optional(),
  channels: wholeNumber(1, 64).schema.optional(),
  ...size,
  vm_size: vmSize.schema.optional(),
});

export const SERVICES = [
  "dali",
  "eclwatch",
  "eclservices",
  "queries",
  "dfuserver",
  "spray",
  "compile",
  "hthor",
  "thor_manager",
  "thor_workflow",
  "backup",
] as const;
const service = oneOf(SERVICES, {
  eclqueries: "queries",
  dfu: "dfuserver",
  compiles: "compile",
  eclccserver: "compile",
});
const serviceSize = record({ ...size, at_once: wholeNumber(1, 100).schema.optional() });

export const ENGINE_SETTINGS = {
  thor_clusters: defaulted(
    // With internal TLS the chart adds 39 characters, in a volume's name.
    mapOf(engineName(24), thor, MOST_ENGINES, `a map from a name to ${thor.takes}`),
    {},
    "More Thors, each on a pool of its own. The entry `thor` refines the first one. See [engines](engines.md#thors).",
    { effect: "adds a pool, restarts pods" },
  ),
  roxie_clusters: defaulted(
    // It names a port too.
    mapOf(engineName(15), roxie, MOST_ENGINES, `a map from a name to ${roxie.takes}`),
    {},
    "Roxies, all behind the query service. The entry `roxie` refines the one of `aks_enable_roxie`. See [engines](engines.md#roxies).",
    { effect: "adds a pool, restarts pods" },
  ),
  service_sizes: defaulted(
    mapOf(service, serviceSize, SERVICES.length, `a map from ${service.takes} to ${serviceSize.takes}`),
    {},
    "The sizes of HPCC's services, and how many compiles and hThor jobs run at once. See [engines](engines.md#services).",
    { effect: "restarts pods" },
  ),
};

export type CapacitySettings = ComputeSettings & ValuesOf<typeof ENGINE_SETTINGS>;
