// How a user's values go over ours.
import { isMap } from "../util/maps";
import type { Values } from "./reading";

/** Where the chart has a list of named things. `*` stands for an entry of a list. */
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

/** Whether a map can stand for a list's entries: each key a name, with the entry's values, or null to remove it. */
function isEntryMap(value: unknown): value is Record<string, Values | null> {
  return isMap(value) && Object.values(value).every((entry) => entry === null || isMap(entry));
}

/** Gives the name in our values of what the user calls `name` in a section. Ours may be an Output. */
export type RealName = (section: string, name: unknown) => unknown;

/**
 * Maps merge, and a list says which entries exist, as in Helm. Besides, an entry with the name of one of ours is merged
 * over ours, and a map in place of a list edits, adds or removes entries and leaves the others alone.
 */
export function mergeValues(ours: Values, theirs: Values, realName: RealName = (_section, name) => name): Values {
  function merge(base: unknown, over: unknown, path: readonly string[]): unknown {
    const entries = Array.isArray(base) ? base.filter(isMap) : [];
    if (Array.isArray(over)) return over.filter((item) => item !== null).map((item) => listed(entries, item, path));
    if (isEntryMap(over) && isNamedList(path)) return edited(entries, over, path);
    if (isEntryMap(over) && path.join(".") === "placements") return placed(entries, over);
    return isMap(over) ? mergeMaps(isMap(base) ? base : {}, over, path) : over;
  }

  function mergeMaps(base: Values, over: Values, path: readonly string[]): Values {
    const merged = Object.entries(over).map(([key, value]) => [key, merge(base[key], value, [...path, key])] as const);
    const all = Object.entries({ ...base, ...Object.fromEntries(merged) });
    // Helm reads a null in a map as a removal. Below a list it removes nothing, and crashes the provider's next diff.
    return Object.fromEntries(path.includes("*") ? all.filter(([, value]) => value !== null) : all);
  }

  function listed(entries: readonly Values[], item: unknown, path: readonly string[]): unknown {
    if (!isMap(item) || item.name === undefined) return merge(undefined, item, [...path, "*"]);
    const name = realName(path.join("."), item.name);
    return mergeMaps(entries.find((entry) => entry.name === name) ?? {}, { ...item, name }, [...path, "*"]);
  }

  function edited(entries: readonly Values[], edits: Record<string, Values | null>, path: readonly string[]): unknown {
    const byName = new Map(entries.map((entry) => [entry.name, entry]));
    for (const [key, edit] of Object.entries(edits)) {
      const name = realName(path.join("."), key);
      if (edit === null) byName.delete(name);
      else byName.set(name, mergeMaps(byName.get(name) ?? { name }, { ...edit, name }, [...path, "*"]));
    }
    return [...byName.values()];
  }

  /** Placements have no names, so a map's key is the pods that it is for. */
  function placed(entries: readonly Values[], edits: Record<string, Values | null>): unknown {
    const byPods = new Map(entries.map((entry) => [String(entry.pods), entry]));
    for (const [pods, edit] of Object.entries(edits)) {
      if (edit === null) byPods.delete(pods);
      else byPods.set(pods, mergeMaps(byPods.get(pods) ?? { pods: [pods] }, edit, ["placements", "*"]));
    }
    return [...byPods.values()];
  }

  return mergeMaps(ours, theirs, []);
}
