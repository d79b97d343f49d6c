// What `--secret` means for a setting. Components take plain values, so a secret is recognised by its text afterwards.
import { addressAt, canonicalCidr } from "../util/cidr";
import { HIDDEN, holdsCredentials, withoutCredentials } from "../util/credentials";
import { type Diagnostic, warnings } from "../util/diagnostics";
import { isMap } from "../util/values";
import { isSettingName, type SettingName, SETTINGS } from "./features";
import { type Draft, ifKnown, isSecretSetting } from "./read";

type Part = string | number;

export interface Secrets {
  /** Those set with `--secret`, and those that hold a URL with credentials. */
  readonly keys: readonly string[];
  /** Whether a text or a number gives away a part of one. */
  readonly showIn: (value: unknown) => boolean;
  /** A message with each part replaced. */
  readonly conceal: (message: string) => string;
  /** The same for a message of ours, which quotes only the settings that it names. Its other words are its own. */
  readonly concealOurs: (message: string) => string;
  readonly concealDiagnostic: (diagnostic: Diagnostic) => Diagnostic;
  readonly warnings: readonly Diagnostic[];
}

/** A range also travels as its bare address, and the storage firewall takes a /31 as two. */
function spellings(text: string): string[] {
  const addresses = canonicalCidr(text) === text ? ({ "/32": [0], "/31": [0, 1] }[text.slice(-3)] ?? []) : [];
  return [text, JSON.stringify(text).slice(1, -1), ...addresses.map((offset) => addressAt(text, offset))];
}

/** Every text and number in a setting, with the keys that the user chose. */
function partsOf(key: SettingName, typed: unknown, read: unknown): Part[] {
  const written = JSON.stringify(typed ?? "");
  const { takes } = SETTINGS[key];
  const isChosen = (name: string): boolean => written.includes(name) && !takes.includes(`\`${name}\``);
  const walk = (value: unknown): Part[] => {
    if (typeof value === "string") return spellings(value);
    if (typeof value === "number") return [value];
    if (Array.isArray(value)) return value.flatMap(walk);
    return isMap(value) ? [...Object.keys(value).filter(isChosen), ...Object.values(value).flatMap(walk)] : [];
  };
  if (key !== "helm_values") return walk(read);
  // The release hides these values section by section. Their plain words are the chart's, and are everywhere.
  return walk(read).filter((part) => typeof part === "string" && part.length > 5 && /[^a-z]/i.test(part));
}

/** Finds the parts as whole words. One of a letter or two would be found in most texts, so it is left out. */
function patternOf(parts: readonly Part[]): RegExp {
  const words = parts
    .filter((part) => String(part).length > (typeof part === "number" ? 1 : 2))
    .sort((a, b) => String(b).length - String(a).length)
    .map((part) =>
      typeof part === "number"
        ? `(?<!\\.)(?:${part}|${part.toLocaleString("en-US")})(?!\\.\\d)(?:Gi)?`
        : part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
    );
  return words.length === 0 ? /(?!)/g : new RegExp(`(?<!\\w)(?:${words.join("|")})(?!\\w)`, "gi");
}

/** @param secretKeys The keys that were set with `--secret`. */
export function secretsOf(
  typed: Readonly<Record<string, unknown>>,
  draft: Draft,
  secretKeys: readonly string[],
): Secrets {
  const read = (key: SettingName): unknown => ifKnown(draft, (settings) => settings[key]);
  const keys = [...new Set([...Object.keys(typed), ...secretKeys])]
    .filter(isSettingName)
    .filter((key) => secretKeys.includes(key) || holdsCredentials(read(key)));
  // Components hide those that are always secret. Hiding a password's text elsewhere would only point at it.
  const partsIn = (some: readonly SettingName[]): Part[] =>
    some
      .filter((key) => !isSecretSetting(key) && read(key) !== undefined)
      .flatMap((key) => partsOf(key, typed[key], read(key)));
  const parts = partsIn(keys);
  const whole = new Set(parts.flatMap((part) => (typeof part === "number" ? [`${part}`, `${part}Gi`] : part)));
  const pattern = patternOf(parts);
  const conceal = (message: string): string => withoutCredentials(message).replace(pattern, HIDDEN);
  const noWords = parts.filter((part) => !/^\p{L}+$/u.test(String(part)));
  const concealOurs = (message: string, about: string = message): string => {
    const quoted = partsIn(keys.filter((key) => about.includes(key)));
    return withoutCredentials(message).replace(patternOf([...noWords, ...quoted]), HIDDEN);
  };
  const showing = keys.filter((key) => SETTINGS[key].secrecy === undefined);
  return {
    keys,
    showIn: (value) =>
      (typeof value === "string" || typeof value === "number") &&
      (whole.has(String(value)) || String(value).search(pattern) >= 0),
    conceal,
    concealOurs,
    concealDiagnostic: ({ key, value, message, ...level }) => {
      if (key === undefined) return { ...level, message: concealOurs(message) };
      const [setting = "", ...path] = key.split(".");
      if (!isSecretSetting(setting) && !secretKeys.includes(setting)) {
        const shown = value !== undefined && JSON.stringify(value).search(pattern) < 0;
        return { ...level, key: conceal(key), ...(shown && { value }), message: concealOurs(message) };
      }
      // An invalid value has no parts, and a remedy may repeat it. One of a few letters would match the remedy's own words.
      const rest = typeof value === "string" && value.length > 4 ? message.replaceAll(value, HIDDEN) : message;
      const unreadPath = path.length > 0 && isSettingName(setting) && read(setting) === undefined;
      return {
        ...level,
        key: unreadPath ? `${setting}.${HIDDEN}` : conceal(key),
        message: concealOurs(rest, `${key} ${rest}`),
      };
    },
    warnings: warnings(
      ...showing.map(
        (key) =>
          `${key} is set with --secret, but cannot be hidden wholly: it decides the names, number or shape of resources, which show in the state and in previews. Set it with --plaintext to end this warning.`,
      ),
    ),
  };
}
