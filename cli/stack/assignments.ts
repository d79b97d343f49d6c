// A value as the `path=value` arguments of `pulumi config set-all --path`.
import { isMap } from "../../components/util/values";

/** Pulumi's paths have no way to write some keys, and `secure` marks a ciphertext. */
const WRITABLE_KEY = /^(?!secure$)[\p{L}\p{N}_ .-]+$/u;
/** Text that Pulumi would store as a number that reads back differently. */
const ALTERED_TEXT = /^([+-]\d+|\d{16,})$/;

function asText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** One `path=value` for each scalar in the value, or undefined for one that Pulumi would not store unchanged. */
function leaves(path: string, value: unknown): (string | undefined)[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => leaves(`${path}[${index}]`, item));
  if (!isMap(value))
    return [value === null || ALTERED_TEXT.test(asText(value)) ? undefined : `${path}=${asText(value)}`];
  return Object.entries(value).flatMap(([key, item]) =>
    WRITABLE_KEY.test(key) ? leaves(`${path}["${key}"]`, item) : [undefined],
  );
}

/**
 * The whole value comes first, as text, which clears the old one. Its parts then replace that text with a real list or
 * map, so that a later `pulumi config set --path` edits it. If any part cannot be written, the JSON text stays.
 */
export function assignments(key: string, value: unknown): string[] {
  const parts = typeof value === "object" ? leaves(key, value) : [];
  return [`${key}=${asText(value)}`, ...(parts.every((part) => part !== undefined) ? parts : [])];
}
