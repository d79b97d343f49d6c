import { createHash } from "node:crypto";

/** The start of a text's SHA-256, in hex. Resources' names hold these, so it must never change. */
export function shortHash(text: string, length: number): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}
