import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The files here that export `run(step, env)`. */
export type ScriptName =
  | "await-access"
  | "await-address-free"
  | "dali-probes"
  | "delete-vault-secret"
  | "end-sessions"
  | "rebind-volumes"
  | "one-dali"
  | "trust-library"
  | "restart-coredns"
  | "shutdown"
  | "storage-firewall";

/** The one file here that people run themselves. */
export const REPAIR_STATE_SCRIPT = join(__dirname, "repair-state.cjs");

/** A checkout on Windows may have CRLF, which a shell cannot run and which would show as a change. */
function sourceOf(file: string): string {
  return readFileSync(join(__dirname, file), "utf8").replaceAll("\r", "");
}

/** The files that run in restic's image, by name. */
export function resticScripts(): Record<string, string> {
  const names = ["backup.sh", "restore.sh", "common.sh", "count.awk"];
  return Object.fromEntries(names.map((name) => [name, sourceOf(join("..", "features", "backup", "scripts", name))]));
}

/** One program for `node - STEP`: the script's file and those that it requires from this folder, as they are written. */
export function scriptText(name: ScriptName): string {
  const entry = `./${name}.cjs`;
  const files = new Set([entry]);
  const definitions: string[] = [];
  for (const file of files) {
    const source = sourceOf(file);
    for (const [required] of source.matchAll(/(?<=require\(")\.\/[^"]+/g)) files.add(required);
    definitions.push(`"${file}": (module, require) => {\n${source}},`);
  }
  return `"use strict";
const files = {
${definitions.join("\n")}
};
const loaded = {};
function load(file) {
  if (!(file in files)) return require(file);
  if (!(file in loaded)) files[file]((loaded[file] = {}), load);
  return loaded[file].exports;
}
(async () => load("${entry}").run(process.argv[2], process.env))().catch((error) => {
  console.error(error.name === "Error" ? error.message : error);
  process.exit(1);
});
`;
}
