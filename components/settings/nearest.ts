import { closest, distance } from "fastest-levenshtein";

/** The name that was probably meant: a few letters away, or the only one with these words. Never a wild guess. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const name = typed
    .slice(0, 100)
    .replace(/(?<=[a-z])(?=[A-Z])|-/g, "_")
    .toLowerCase();
  const nearest = closest(name, names);
  if (distance(name, nearest) <= Math.min(2, name.length / 3)) return nearest;
  const words = name.split("_");
  const sharing = names.filter((known) => words.every((word) => known.split("_").includes(word)));
  if (sharing.length === 1) return sharing[0];
  return distance(name, nearest) <= name.length / 4 ? nearest : undefined;
}
