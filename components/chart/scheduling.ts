// Which pools a pod may run on: the chart's `placements`, and then the scheduler's rules.
import { azurePoolName, type NodePool, SYSTEM_POOL } from "../nodes/pools";
import type { VmSize } from "../nodes/vm-sizes";
import { isMap, unlessThrown } from "../util/values";
import type { Workload } from "./pods";
import { at, type Entry, listAt, mapAt, text, type Values } from "./reading";

type Pool = Omit<NodePool, "minCount" | "maxCount"> & { readonly vm: VmSize };

export interface Placement {
  readonly nodeSelector: Values;
  readonly tolerations: readonly unknown[];
  /** The terms of a required node affinity, of which one must hold. */
  readonly terms: readonly unknown[];
}

/** The chart applies the most general placements first, and each later one overrides them. */
export function resolvePlacement({ values }: Entry, { pod, isJob, type, target }: Workload): Placement {
  const placements = listAt(values, "placements");
  const selectors = ["all", `type:${type}`, ...(target === undefined ? [] : [`target:${target}`])];
  const isNamed = (name: unknown): boolean =>
    isJob ? unlessThrown(() => new RegExp(text(name)).test(pod)) === true : name === pod;
  const applied = [
    ...selectors.flatMap((selector) => placements.filter((each) => listAt(each, "pods").includes(selector))),
    ...placements.filter((each) => listAt(each, "pods").some(isNamed)),
  ].map((each) => mapAt(each, "placement"));
  const affinity = applied.findLast((each) => isMap(each.affinity))?.affinity;
  return {
    nodeSelector: Object.fromEntries(applied.flatMap((each) => Object.entries(mapAt(each, "nodeSelector")))),
    tolerations: applied.flatMap((each) => listAt(each, "tolerations")),
    terms: listAt(affinity, "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms"),
  };
}

/** The values that a label has on a pool's nodes; undefined for a label of Kubernetes or AKS whose value is not known in advance. */
function labelValues(pool: Pool, region: string, key: string): readonly string[] | undefined {
  const own = at(pool.labels, key);
  if (own !== undefined) return [text(own)];
  switch (key.replace(/^beta\./, "")) {
    case "agentpool":
    case "kubernetes.azure.com/agentpool":
      return [pool.name === SYSTEM_POOL ? SYSTEM_POOL : azurePoolName(pool)];
    case "kubernetes.azure.com/mode":
      return [pool.name === SYSTEM_POOL ? "system" : "user"];
    case "kubernetes.azure.com/scalesetpriority":
      return [];
    case "kubernetes.io/os":
      return ["linux"];
    case "kubernetes.io/arch":
      return [pool.vm.arm === true ? "arm64" : "amd64"];
    case "kubernetes.io/instance-type":
    case "node.kubernetes.io/instance-type":
      return [pool.vmSize];
    case "topology.kubernetes.io/region":
      return [region];
    case "topology.kubernetes.io/zone":
      return (pool.zones ?? []).length === 0 ? ["0"] : pool.zones?.map((zone) => `${region}-${zone}`);
    default:
      return /(^|\.)(kubernetes\.io|azure\.com)\/|^storage(profile|tier)$/.test(key) ? undefined : [];
  }
}

function tolerates(toleration: unknown, taint: string): boolean {
  const [key, value, effect] = taint.split(/[=:]/);
  const given = (field: string): string => text(at(toleration, field));
  const found =
    given("operator") === "Exists"
      ? ["", key].includes(given("key"))
      : given("key") === key && given("value") === value;
  return found && ["", effect].includes(given("effect"));
}

export function admits(pool: Pool, region: string, { nodeSelector, tolerations, terms }: Placement): boolean {
  const holds = (key: string, operator: unknown, wanted: readonly unknown[]): boolean => {
    const found = labelValues(pool, region, key);
    if (found === undefined) return true;
    const listed = (value: string): boolean => wanted.map(text).includes(value);
    if (operator === "In") return found.some(listed);
    if (operator === "NotIn") return found.length === 0 || !found.every(listed);
    return (operator === "DoesNotExist") === (found.length === 0);
  };
  const termHolds = (term: unknown): boolean =>
    listAt(term, "matchExpressions").every((each) =>
      holds(text(at(each, "key")), at(each, "operator"), listAt(each, "values")),
    );
  return (
    Object.entries(nodeSelector).every(([key, value]) => holds(key, "In", [value])) &&
    (terms.length === 0 || terms.some(termHolds)) &&
    (pool.taints ?? []).every(
      (taint) => taint.endsWith(":PreferNoSchedule") || tolerations.some((each) => tolerates(each, taint)),
    )
  );
}
