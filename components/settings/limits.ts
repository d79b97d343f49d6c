// Limits on any value, which cost little to check and so come before reading it.
import type { Fault } from "../util/diagnostics";
import { sumOf } from "../util/values";

const DEEPEST_NESTING = 100;
/** A program may give `deploy` more than a stack's config can carry. */
const LONGEST_TEXT_KIB = 512;
/** Linux's MAX_ARG_STRLEN. Pulumi passes a stack's whole config in one variable: pulumi/pulumi#8680. */
const LARGEST_CONFIG_KIB = 128;

/** True also of a value that holds itself, as a YAML anchor can. */
export function isTooDeep(value: unknown): boolean {
  let level = new Set([value]);
  for (let depth = 0; depth <= DEEPEST_NESTING && level.size > 0; depth++) {
    level = new Set(
      [...level].flatMap((item): unknown[] => (typeof item === "object" && item !== null ? Object.values(item) : [])),
    );
  }
  return level.size > 0;
}

export const TOO_DEEP = `It is nested more than ${DEEPEST_NESTING} levels deep, or an anchor in it refers to itself.`;

/** Why a value is not read at all, if it is not. */
export function exceededLimit(value: unknown): string | undefined {
  if (typeof value === "string" && Buffer.byteLength(value) > LONGEST_TEXT_KIB * 1024)
    return `It is larger than the limit of ${LONGEST_TEXT_KIB} KiB.`;
  return isTooDeep(value) ? TOO_DEEP : undefined;
}

/** Pulumi passes a file on as if it were UTF-8, so UTF-16 arrives with a zero byte beside each letter. */
export function wrongEncoding(value: unknown): string | undefined {
  return typeof value === "string" && /^\uFFFD{0,2}\0?([^\0]\0){2}/.test(value)
    ? "It was saved as UTF-16, as Windows PowerShell's `>` does. Save the file as UTF-8, and set it again."
    : undefined;
}

/** Pulumi writes JSON with Go, which escapes three more characters. */
function asJson(value: unknown): string {
  return JSON.stringify(value).replace(/[<>&]/g, "\\u003c");
}

/**
 * Blames the largest entry of a config with which the program could not start.
 *
 * @param config Every package's entries, by their whole keys.
 */
export function configSizeFaults(config: Readonly<Record<string, unknown>>): Fault[] {
  const sizes = Object.entries(config).map(([key, value]) => {
    const entry = `${asJson(key)}:${asJson(typeof value === "string" ? value : asJson(value ?? ""))},`;
    return { key: key.replace(/.*:/, ""), bytes: Buffer.byteLength(entry) };
  });
  const total = "PULUMI_CONFIG={}".length + sumOf(sizes, ({ bytes }) => bytes);
  const [largest] = sizes.sort((a, b) => b.bytes - a.bytes);
  if (largest === undefined || total <= LARGEST_CONFIG_KIB * 1024) return [];
  const remedy =
    largest.key === "authn_htpasswd"
      ? "Put the logins in a file, and name it in authn_htpasswd_filename."
      : "Shorten it, or give the settings to `deploy` in code.";
  const message = `With it the stack's config takes ${Math.ceil(total / 1024)} KiB, and the limit is ${LARGEST_CONFIG_KIB} KiB: on Linux, Pulumi fails with E2BIG or "argument list too long". ${remedy}`;
  return [{ key: largest.key, message }];
}
