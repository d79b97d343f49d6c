// Lists and maps that arrive as text.
import { type Document, isScalar, parseDocument, visit } from "yaml";
import { unlessThrown } from "../util/values";
import { isTooDeep } from "./limits";

/** The value that JSON or YAML text holds, or undefined if it is neither. Scalars stay text, so 1.30 loses no digit. */
export function decode(text: string): unknown {
  const plain = withPlainQuotes(withLineFeeds(text));
  return unlessThrown((): unknown => {
    const options = { schema: "failsafe", customTags: ["null" as const] };
    const document = parseDocument(plain, { ...options, uniqueKeys: false, prettyErrors: false, logLevel: "error" });
    if (document.errors.length > 0 || repeatedKey(document, plain)) return undefined;
    const value: unknown = document.toJS();
    return isTooDeep(value) ? undefined : JSON.parse(JSON.stringify(value));
  });
}

/** cmd.exe passes single quotes on, and a word processor curls the double ones. */
export function withPlainQuotes(text: string): string {
  const bare = text.replace(/^\s*'([[{].*[\]}])'\s*$/s, "$1");
  return bare.includes('"') ? bare : bare.replace(/[“”]/g, '"');
}

/** YAML ends a line at a carriage return too. The library does not, and would take a whole file for one comment. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** The first key that a map has twice. The library's own check, `uniqueKeys`, takes quadratic time. */
export function repeatedKey(document: Document, text: string): { key: string; line: number } | undefined {
  let repeat: { key: string; line: number } | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) repeat ??= { key: String(key.value), line: lineAt(text, key.range?.[0] ?? 0) };
        seen.add(key.value);
      }
    },
  });
  return repeat;
}

/** Terraform's way of writing a map of text, `{ name = "value" }`, on one line or several, as YAML. */
export function fromTerraform(text: string): string {
  return text.replace(/=[ \t]*"/g, ': "').replace(/"[ \t]*\r?\n(?=[ \t]*["\w])/g, '",\n');
}

/** Terraform's `{ a = "b" }` is YAML too: one key, with no value. */
export function hasTerraformKey(map: object): boolean {
  return Object.entries(map).some(([key, value]) => value === null && key.includes("="));
}

/** Windows PowerShell turns `{"a":"b"}` into `{a:b}`, which YAML reads as one key with no value. */
export function lostItsQuotes(decoded: unknown): boolean {
  if (typeof decoded !== "object" || decoded === null) return false;
  return Object.entries(decoded).some(([key, value]) => (value === null ? key.includes(":") : lostItsQuotes(value)));
}
