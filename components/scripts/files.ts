import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The one script that people run themselves. */
export const REPAIR_STATE_SCRIPT = join(__dirname, "repair-state.cjs");

/**
 * The text of a script that runs in a pod, with each `@NAME@` filled in. Blank lines, comment lines and the carriage
 * returns of a Windows checkout are left out, so that none of them changes a live stack.
 */
export function podScript(file: string, values: Readonly<Record<string, string>> = {}): string {
  return readFileSync(file, "utf8")
    .split(/\r?\n/)
    .filter((line) => !/^\s*(#|$)/.test(line))
    .join("\n")
    .replace(/@([A-Z_]+)@/g, (placeholder, name: string) => values[name] ?? placeholder);
}
