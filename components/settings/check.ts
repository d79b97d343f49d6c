import type { Fault } from "../util/diagnostics";
import type { SettingName, Settings } from "../plan/features";

/** A rule about several settings. Each is small, because one that reads a faulty setting is skipped whole. */
export type Check = (settings: Settings) => readonly Fault[];

/** A fault in `key` whenever `broken` holds. */
export function refuse(key: SettingName, broken: (settings: Settings) => boolean, message: string): Check {
  return (settings) => (broken(settings) ? [{ key, value: settings[key], message }] : []);
}

/** Two settings that mean nothing apart. */
export function together(a: SettingName, b: SettingName): Check[] {
  const needs = (given: SettingName, missing: SettingName): Check =>
    refuse(
      missing,
      (s) => s[given] !== undefined && s[missing] === undefined,
      `It is required with ${given}. Set both, or neither.`,
    );
  return [needs(a, b), needs(b, a)];
}
