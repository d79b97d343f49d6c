// Lists and maps that arrive as text.
import { parse as parseYaml } from "yaml";

/** `text` keeps every scalar as typed, so that 1.30 and 007 lose no digit. `typed` makes numbers and booleans. */
export type Scalars = "text" | "typed";

/** JSON or YAML text as the value it spells, or undefined if it spells none. */
export function decode(text: string, scalars: Scalars): unknown {
  // cmd.exe passes single quotes on, and a word processor curls the double ones.
  const bare = text.replace(/^\s*'([[{].*[\]}])'\s*$/s, "$1");
  const plain = bare.includes('"') ? bare : bare.replace(/[“”]/g, '"');
  try {
    const options = scalars === "text" ? { schema: "failsafe", customTags: ["null" as const] } : {};
    // The round trip throws on an anchor that holds itself.
    return JSON.parse(JSON.stringify(parseYaml(plain, { ...options, logLevel: "error" })));
  } catch {
    return undefined;
  }
}

/** Terraform's way of writing a map of text, `{ name = "value" }`, on one line or several, as YAML. */
export function fromTerraform(text: string): string {
  return text.replace(/=[ \t]*"/g, ': "').replace(/"[ \t]*\r?\n(?=[ \t]*["\w])/g, '",\n');
}

/** Windows PowerShell turns `{"a":"b"}` into `{a:b}`, which YAML reads as one key with no value. */
export function lostItsQuotes(decoded: unknown): boolean {
  if (typeof decoded !== "object" || decoded === null) return false;
  return Object.entries(decoded).some(([key, value]) => (value === null ? key.includes(":") : lostItsQuotes(value)));
}
