// Merges the user's helm_values over our own values.
import { isMap } from "../util/maps";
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
 * over ours, and a map in place of a list edits, adds or removes entries and leaves the others alone.
 */
export function mergeValues(ours: Values, theirs: Values, realName: RealName = (_section, name) => name): Values {
  function merge(base: unknown, over: unknown, path: readonly string[]): unknown {
    const entries = Array.isArray(base) ? base.filter(isMap) : [];
    if (Array.isArray(over))
      return over.filter((item) => item !== null).map((item) => mergeListItem(entries, item, path));
    if (isEntryMap(over) && isNamedList(path)) return editNamedList(entries, over, path);
    if (isEntryMap(over) && path.join(".") === "placements") return editPlacements(entries, over);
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

  function editNamedList(
    entries: readonly Values[],
    edits: Record<string, Values | null>,
    path: readonly string[],
  ): unknown {
    const byName = new Map(entries.map((entry) => [entry.name, entry]));
    for (const [key, edit] of Object.entries(edits)) {
      const name = realName(path.join("."), key);
      if (edit === null) byName.delete(name);
      else byName.set(name, mergeMaps(byName.get(name) ?? { name }, { ...edit, name }, [...path, "*"]));
    }
    return [...byName.values()];
  }

  /** Placements have no names, so each key of the map is the `pods` of a placement. */
  function editPlacements(entries: readonly Values[], edits: Record<string, Values | null>): unknown {
    const byPods = new Map(entries.map((entry) => [String(entry.pods), entry]));
    for (const [pods, edit] of Object.entries(edits)) {
      if (edit === null) byPods.delete(pods);
      else byPods.set(pods, mergeMaps(byPods.get(pods) ?? { pods: [pods] }, edit, ["placements", "*"]));
    }
    return [...byPods.values()];
  }

  return mergeMaps(ours, theirs, []);
}
