import { addressCount, canonicalCidr } from "../util/cidr";
import { type Diagnostic, warnings } from "../util/diagnostics";
import { isSettingName, type Settings } from "./features";

/** A warning for each range that was typed with host bits, since reading it has cleared them and so widened it. */
export function hostBitsWarnings(key: string, typed: unknown, settings: Settings, secret: boolean): Diagnostic[] {
  if (!isSettingName(key)) return [];
  const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value ?? ""));
  const rangesIn = (value: unknown): string[] =>
    (textOf(value).match(/(\d{1,3}\.){3}\d{1,3} ?\/ ?\d{1,2}/g) ?? []).map((range) => range.replaceAll(" ", ""));
  const read = new Set(rangesIn(settings[key]));
  return rangesIn(typed).flatMap((written) => {
    const range = canonicalCidr(written);
    if (range === undefined || read.has(written) || !read.has(range)) return [];
    const count = addressCount(range).toLocaleString("en-US");
    const reading = secret ? "A range has host bits, and is read as its network" : `${written} is read as ${range}`;
    return warnings(`${key}: ${reading}, which is ${count} addresses. Write that if you mean it; /32 is one address.`);
  });
}
