// Reads the settings. This is also the one place that deals with a value that is not known.
import { at } from "../chart/reading";
import { OBJECT_ID } from "../settings/azure-kinds";
import { isUnset } from "../settings/kinds";
import { exceededLimit, wrongEncoding } from "../settings/limits";
import { nearestName } from "../settings/nearest";
import { decode } from "../settings/structured-text";
import { addressCount, canonicalCidr } from "../util/cidr";
import { isSafeToShow } from "../util/credentials";
import { type Diagnostic, type Fault, warnings } from "../util/diagnostics";
import { FEATURES, featuresKeepData, isSettingName, type SettingName, type Settings, SETTINGS } from "./features";

/**
 * Settings of which some may be unknown: invalid, encrypted, or an Output that a preview cannot see. `settings` is whole
 * all the same, with a placeholder or the default for each of those. Use `ifKnown` for a result that must not rest on one.
 */
export interface Draft {
  readonly settings: Settings;
  readonly unknown: ReadonlySet<string>;
}

/** Thrown by `knownSettings`. */
export class NotKnown extends Error {}

/** A view of the settings in which reading an unknown one throws `NotKnown`. */
export function knownSettings({ settings, unknown }: Draft): Settings {
  return new Proxy(settings, {
    get(all, key: SettingName) {
      if (unknown.has(key)) throw new NotKnown(key);
      return all[key];
    },
  });
}

/** The result of `work`, or undefined if it reads an unknown setting. */
export function ifKnown<T>(draft: Draft, work: (settings: Settings) => T): T | undefined {
  try {
    return work(knownSettings(draft));
  } catch (error) {
    if (error instanceof NotKnown) return undefined;
    throw error;
  }
}

/**
 * Reads each setting on its own, so that one error hides no other.
 *
 * @param hiddenKeys Settings that have a value which cannot be seen. What `typed` has for one is only a placeholder.
 */
export function readSettings(
  typed: Readonly<Record<string, unknown>>,
  hiddenKeys: readonly string[] = [],
): Draft & { readonly faults: readonly Fault[] } {
  const faults: Fault[] = [...new Set([...Object.keys(typed), ...hiddenKeys])]
    .filter((key) => !isSettingName(key))
    // No value is shown, because a misspelt key may hold a password.
    .map((key) => ({ key, message: noSuchSetting(key) }));
  const unknown = new Set(hiddenKeys);
  const entries = Object.entries(SETTINGS).map(([key, { schema, placeholder }]) => {
    const given = isUnset(typed[key]) ? undefined : typed[key];
    // The reader of helm_values has lower limits, and states them itself.
    const excess = wrongEncoding(given) ?? (key === "helm_values" ? undefined : exceededLimit(given));
    const result = excess === undefined ? schema.safeParse(given, { reportInput: true }) : undefined;
    const isHidden = hiddenKeys.includes(key);
    if (result?.success === true && (given !== undefined || !isHidden)) return [key, result.data];
    unknown.add(key);
    if (excess !== undefined) faults.push({ key, message: excess });
    for (const { path, input, message } of isHidden ? [] : (result?.error?.issues ?? [])) {
      const value = isSafeToShow(input) ? input : undefined;
      faults.push({ key: [key, ...path.filter((part) => typeof part === "string")].join("."), value, message });
    }
    // A required setting has no default, and each of those is text.
    return [key, placeholder ?? schema.catch("").parse(undefined)];
  });
  const read = Object.fromEntries(entries) as Settings;
  const isImplied = isUnset(typed.external_storage_desired) && featuresKeepData(read);
  return { settings: isImplied ? { ...read, external_storage_desired: true } : read, unknown, faults };
}

export function isSecretSetting(key: string): boolean {
  return isSettingName(key) && SETTINGS[key].secrecy === "always";
}

export function hasPlaceholder(key: string): boolean {
  return isSettingName(key) && SETTINGS[key].placeholder !== undefined;
}

/** The setting that a diagnostic is about. */
export function settingOf({ key = "" }: Diagnostic): string {
  return key.replace(/[.[].*/s, "");
}

function noSuchSetting(key: string): string {
  const meant = isSettingName(`aks_${key}`) ? `aks_${key}` : nearestName(key, Object.keys(SETTINGS));
  const hint = meant === undefined ? "docs/settings.md lists them." : `Did you mean ${meant}?`;
  return `There is no such setting. ${hint} Remove this one with \`pulumi config rm\`.`;
}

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

/** A warning for each list of names that was typed as one text with a comma, which a group's own name may hold. */
export function commaWarnings(typed: Readonly<Record<string, unknown>>, settings: Settings): Diagnostic[] {
  return FEATURES.flatMap(({ people }) => people?.(settings) ?? []).flatMap(({ key, names }) => {
    const [setting = "", ...path] = key.split(".");
    const given = typed[setting];
    // Pulumi gives a program a map as JSON.
    const text = at(typeof given === "string" && path.length > 0 ? decode(given) : given, ...path);
    const mayBeOne = names.length > 1 && !names.some((name) => name.includes("@") || OBJECT_ID.test(name));
    const isSplit = mayBeOne && typeof text === "string" && text.includes(", ") && !/^\s*["'“[-]/.test(text);
    return warnings(
      isSplit &&
        `${key} is read as ${names.length} names, split at its commas. If that is one name, remove it and set it with --path '${key}[0]'.`,
    );
  });
}
