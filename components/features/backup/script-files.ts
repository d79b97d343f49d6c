import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PLANES } from "../../chart/planes";
import { podScript } from "../../scripts/files";

/** The volume, and the ConfigMap, in which a pod finds them. */
export const SCRIPTS = "scripts";

/** The files that run in restic's image, by name. */
export function resticScripts(): Record<string, string> {
  const folder = join(__dirname, "scripts");
  const values = { DATA_PREFIX: PLANES.find(({ category }) => category === "data")?.prefix ?? "" };
  const names = readdirSync(folder).filter((name) => /\.(sh|awk|jq)$/.test(name));
  return Object.fromEntries(names.sort().map((name) => [name, `${podScript(join(folder, name), values)}\n`]));
}
