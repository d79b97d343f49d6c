// Mistakes in helm_values that show without the chart at hand.
import { closest, distance } from "fastest-levenshtein";
import { APPLICATIONS } from "../../chart/endpoints";
import { isNamedList } from "../../chart/merge";
import { at } from "../../chart/reading";
import { readScalar } from "../../chart/yaml";
import type { PlannedValues } from "../../shared/feature";
import type { Fault } from "../../util/diagnostics";
import { isMap } from "../../util/values";

/** The same in every chart from 9.4.4. */
export const SECTIONS = [
  ...["global", "security", "placements", "storage", "certificates", "secrets", "vaults", "bundles", "sasha"],
  ...["dafilesrv", "dali", "dfuserver", "eclagent", "eclccserver", "eclscheduler", "esp", "roxie", "thor"],
];

export function unknownKey(name: string, known: readonly string[]): string {
  const near = known.length > 0 && name.length < 100 ? closest(name, known) : undefined;
  const isNear = near !== undefined && distance(name.toLowerCase(), near.toLowerCase()) <= Math.ceil(name.length / 4);
  return `The chart has no such key here. ${isNear ? `Did you mean ${near}?` : "Remove it."}`;
}

/** Why a number or a boolean may have arrived as text. */
export function storedAsText(text: string): string | undefined {
  const meant = readScalar(text);
  if (typeof meant === "number")
    return "The chart wants a number, and this is text. `pulumi config set --path` stores a fraction or a secret as text. Write it without quotes in the stack's file.";
  return typeof meant === "boolean"
    ? "The chart wants true or false, and this is text. In a map in the stack's file, Pulumi reads yes, no, on and off as text. Write true or false, without quotes."
    : undefined;
}

/** An entry's place in a fault's key: by the name that edits it, if it has one. */
export function entryKey(entry: unknown, index: number, { eclwatch, queries }: PlannedValues["endpoints"]): string {
  if (!isMap(entry) || typeof entry.name !== "string") return `[${index}]`;
  if (entry.name === eclwatch.name) return `.${APPLICATIONS.eclwatch}`;
  return `.${entry.name === queries?.name ? APPLICATIONS.queries : entry.name}`;
}

export function sectionFaults({ theirs }: PlannedValues): Fault[] {
  return Object.keys(theirs)
    .filter((section) => !SECTIONS.includes(section))
    .map((section) => ({ key: `helm_values.${section}`, message: unknownKey(section, SECTIONS) }));
}

interface Place {
  readonly key: string;
  readonly path: readonly string[];
  readonly value: unknown;
  /** Our value at the same place. */
  readonly ours: unknown;
}

/** Lists that were taken for something else, and numbers and booleans that arrived as text. */
export function shapeFaults({ ours, merged, endpoints }: PlannedValues): Fault[] {
  function within({ key, path, value, ours }: Place): Place[] {
    if (isMap(value)) {
      return Object.entries(value).map(([name, part]) => ({
        key: `${key}.${name}`,
        path: [...path, name],
        value: part,
        ours: isMap(ours) ? ours[name] : undefined,
      }));
    }
    if (!Array.isArray(value)) return [];
    return value.map((entry: unknown, index) => ({
      key: key + entryKey(entry, index, endpoints),
      path: [...path, "*"],
      value: entry,
      ours: Array.isArray(ours) ? ours.filter(isMap).find(({ name }) => name === at(entry, "name")) : undefined,
    }));
  }
  function faultsAt(place: Place): Fault[] {
    const message = listProblem(place) ?? textProblem(place);
    return message === undefined ? within(place).flatMap(faultsAt) : [{ key: place.key, message }];
  }
  return faultsAt({ key: "helm_values", path: [], value: merged, ours });
}

function listProblem({ key, path, value, ours }: Place): string | undefined {
  const isPlacements = path.join() === "placements";
  if (!isPlacements && !isNamedList(path)) return undefined;
  const remedy = `To edit or add one entry and keep the others, go by its ${isPlacements ? `pods: ${key}.PODS` : `name: ${key}.NAME`}.KEY.`;
  // The merge has made a list of any map whose values are entries.
  if (isMap(value) || ["string", "number", "boolean"].includes(typeof value))
    return `The chart has a list here. ${remedy}`;
  if (!Array.isArray(value) || !Array.isArray(ours)) return undefined;
  const names = value.map((entry) => at(entry, isPlacements ? "pods" : "name"));
  if (names.some((name) => name === undefined || (typeof name === "string" && /^\d+$/.test(name))))
    return `An entry has no ${isPlacements ? "pods" : "name"}. \`--path\` with an index starts a new list, and cannot reach into ours. ${remedy}`;
  return new Set(names).size < names.length ? "Two entries have the same name. Join them, or rename one." : undefined;
}

/** Only where text cannot be right. Many of the chart's keys take either. */
function textProblem({ path, value, ours }: Place): string | undefined {
  if (typeof value !== "string" || path.some((key) => /annotations|labels|nodeSelector/i.test(key))) return undefined;
  const meant = readScalar(value);
  const isSwitch = typeof ours === "boolean" || /^(enabled|disabled|privileged)$/.test(path.at(-1) ?? "");
  const isFigure = path.at(-2) === "cost" || (typeof ours === "number" && !Number.isInteger(meant));
  return (typeof meant === "boolean" ? isSwitch : isFigure) ? storedAsText(value) : undefined;
}
