// Turns the sizes and counts that later versions of the Terraform have for each pool into `aks_node_size` and `node_pools`.
import { isUnset } from "../../../components/settings/kinds";
import { isMap } from "../../../components/util/values";
import type { Draft } from "./draft";
import { POOLS } from "./names";
import type { Variable } from "./tfvars";

type Pool = (typeof POOLS)[number];

/** The Terraform's size names stood for general-purpose machines of 2, 4, 8 and 16 cores. */
const VM_SIZES: ReadonlyMap<string, string> = new Map([
  ["large", "Standard_D2ds_v6"],
  ["xlarge", "Standard_D4ds_v6"],
  ["2xlarge", "Standard_D8ds_v6"],
  ["4xlarge", "Standard_D16ds_v6"],
]);

interface PoolField {
  readonly pool: Pool;
  readonly field: "vm_size" | "min_count" | "max_count";
}

/** By variable name, or by `variable.key` inside an object. */
const POOL_FIELDS: ReadonlyMap<string, PoolField> = new Map([
  ["aks_thorpool_max_capacity", { pool: "thor", field: "max_count" }],
  ...POOLS.flatMap((pool): [string, PoolField][] => [
    [`aks_${pool}_node_size`, { pool, field: "vm_size" }],
    [`aks_node_sizes.${pool}`, { pool, field: "vm_size" }],
    [`aks_capacity.${pool}_min`, { pool, field: "min_count" }],
    [`aks_capacity.${pool}_max`, { pool, field: "max_count" }],
  ]),
]);

function whyUnused(pool: Pool, config: Draft["config"]): string | undefined {
  if (pool === "thor") return config.enable_thor === false ? "Thor is not enabled" : undefined;
  if (pool === "roxie" && config.aks_enable_roxie !== true) return "Roxie is not enabled";
  // The versions before aks_4nodepools always had four pools.
  return pool !== "serv" && config.aks_4nodepools === false ? "aks_4nodepools is false" : undefined;
}

function translatePoolField(variable: Variable, { pool, field }: PoolField, draft: Draft): void {
  const { value: typed } = variable;
  const value = field === "vm_size" ? VM_SIZES.get(typeof typed === "string" ? typed.trim().toLowerCase() : "") : typed;
  const unused = whyUnused(pool, draft.config);
  if (value === undefined) {
    draft.refuse(variable, `Give one of ${[...VM_SIZES.keys()].join(", ")}, not ${JSON.stringify(typed)}.`);
  } else if (unused !== undefined) {
    draft.note(variable, `It is left out: ${unused}, so there is no ${pool} pool.`);
  } else {
    const sizesAll = pool === "serv" && field === "vm_size" && draft.config.aks_node_size === undefined;
    const key = sizesAll ? "aks_node_size" : `node_pools.${pool}.${field}`;
    if (!sizesAll) draft.set(`node_pools.${pool}.role`, pool === "serv" ? "services" : pool, variable);
    draft.set(key, value, variable);
    const newlyEffective = pool === "thor" && draft.config.aks_4nodepools === false;
    const effect = newlyEffective ? " It had no effect with one pool, and has one now: Thor always has its own." : "";
    draft.note(variable, `It became ${key} = ${JSON.stringify(value)}.${effect}`);
  }
}

/** Call this after the other variables are translated, because they decide which pools exist. */
export function translatePools(variables: readonly Variable[], draft: Draft): void {
  const parts = variables.flatMap((variable) =>
    isMap(variable.value)
      ? Object.entries(variable.value).map(([key, value]) => ({ ...variable, name: `${variable.name}.${key}`, value }))
      : [variable],
  );
  for (const part of parts.filter(({ value }) => !isUnset(value))) {
    const poolField = POOL_FIELDS.get(part.name);
    if (poolField !== undefined) {
      translatePoolField(part, poolField, draft);
      continue;
    }
    const prefix = `${part.name.replace(/\..*/s, "")}.`;
    const keys = [...POOL_FIELDS.keys()]
      .filter((name) => name.startsWith(prefix))
      .map((name) => name.slice(prefix.length));
    draft.refuse(
      part,
      keys.length === 0 ? "Give a single value." : `Give an object with keys from ${keys.join(", ")}.`,
    );
  }
}
