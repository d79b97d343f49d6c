// Merges the user's helm_values over our own values.
import { isDeepStrictEqual } from "node:util";
import { isMap } from "../util/values";
import type { Values } from "./reading";

/** The paths at which the chart has a list of named entries. `*` stands for an entry of a list. */
const NAMED_LISTS = [
  /^(bundles|dafilesrv|dali|dfuserver|eclagent|eclccserver|eclscheduler|esp|roxie|thor)$/,
  /^storage\.(planes|hostGroups|remote)$/,
  /^storage\.(planes\.\*|defaults)\.(aliases|storageapi\.containers)$/,
  /^vaults\.[^.]+$/,
  /^(global\.metrics\.sinks|eclccserver\.\*\.options|roxie\.\*\.services)$/,
  /^(esp|roxie\.\*\.services)\.\*\.remoteClients$/,
  /^(global|sasha\.[^.]+|\w+\.\*(\.topoServer|\.services\.[^.*]+)?)\.env$/,
];

export function isNamedList(path: readonly string[]): boolean {
  return NAMED_LISTS.some((pattern) => pattern.test(path.join(".")));
}

/** Whether a map can edit a list: each key is an entry's name, and holds the entry's values, or null to remove it. */
function isEntryMap(value: unknown): value is Record<string, Values | null> {
  return isMap(value) && Object.values(value).every((entry) => entry === null || isMap(entry));
}

/** Translates the user's name for an entry of a section into its name in our values, which may be an Output. */
export type RealName = (section: string, name: unknown) => unknown;

/**
 * Maps merge, and a list says which entries exist, as in Helm. In addition, an entry with the name of one of ours is merged
 * over ours, and a map in place of a list edits, adds or removes entries and leaves the others alone. A list of
 * placements comes after ours.
 */
export function mergeValues(ours: Values, theirs: Values, realName: RealName = (_section, name) => name): Values {
  function merge(base: unknown, over: unknown, path: readonly string[]): unknown {
    const entries = Array.isArray(base) ? base.filter(isMap) : [];
    if (Array.isArray(over)) {
      const items = over.filter((item) => item !== null).map((item) => mergeListItem(entries, item, path));
      // Placements have no names to list, and the chart applies one over another. Ours keep each pod on its pool.
      const isRestated = (entry: Values): boolean => items.some((item) => isDeepStrictEqual(item, entry));
      return path.join(".") === "placements" ? [...entries.filter((entry) => !isRestated(entry)), ...items] : items;
    }
    if (isEntryMap(over) && (isNamedList(path) || path.join(".") === "placements"))
      return editList(entries, over, path);
    return isMap(over) ? mergeMaps(isMap(base) ? base : {}, over, path) : over;
  }

  function mergeMaps(base: Values, over: Values, path: readonly string[]): Values {
    const merged = Object.entries(over).map(([key, value]) => [key, merge(base[key], value, [...path, key])] as const);
    const all = Object.entries({ ...base, ...Object.fromEntries(merged) });
    // Helm reads a null in a map as a removal. Below a list it removes nothing, and crashes the provider's next diff.
    return Object.fromEntries(path.includes("*") ? all.filter(([, value]) => value !== null) : all);
  }

  function mergeListItem(entries: readonly Values[], item: unknown, path: readonly string[]): unknown {
    if (!isMap(item) || item.name === undefined) return merge(undefined, item, [...path, "*"]);
    const name = realName(path.join("."), item.name);
    return mergeMaps(entries.find((entry) => entry.name === name) ?? {}, { ...item, name }, [...path, "*"]);
  }

  /** Placements have no names, so for them each key of the map is the `pods` of a placement. */
  function editList(
    entries: readonly Values[],
    edits: Record<string, Values | null>,
    path: readonly string[],
  ): unknown {
    const isNamed = isNamedList(path);
    const byKey = new Map(entries.map((entry) => [isNamed ? entry.name : String(entry.pods), entry]));
    for (const [key, edit] of Object.entries(edits)) {
      const name = realName(path.join("."), key);
      const base = byKey.get(name) ?? (isNamed ? { name } : { pods: [name] });
      if (edit === null) byKey.delete(name);
      else byKey.set(name, mergeMaps(base, isNamed ? { ...edit, name } : edit, [...path, "*"]));
    }
    return [...byKey.values()];
  }

  return mergeMaps(ours, theirs, []);
}
