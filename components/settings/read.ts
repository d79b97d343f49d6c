import type { z } from "zod";
import type { Fault } from "../util/diagnostics";
import { settingNotes } from "./define";
import { isUnset } from "./kinds";
import { excessOf } from "./limits";
import { nearestName } from "./nearest";
import { isSettingName, SETTINGS, type Settings } from "../plan/features";

class UnreadableSetting extends Error {}

export interface Reading {
  /** Touching a setting that has a fault throws: use `whereReadable` until `faults` is known to be empty. */
  readonly settings: Settings;
  readonly faults: readonly Fault[];
}

/**
 * Reads each setting on its own, so that one fault hides no other.
 *
 * @param unknownKeys Settings that have a value which cannot be seen. They are unreadable, and have no fault.
 */
export function readSettings(typed: Readonly<Record<string, unknown>>, unknownKeys: readonly string[] = []): Reading {
  const faults: Fault[] = [...new Set([...Object.keys(typed), ...unknownKeys])]
    .filter((key) => !isSettingName(key))
    // No value is shown: a misspelt key may hold a password.
    .map((key) => ({
      key,
      message: `There is no such setting. ${hintFor(key)} Remove this one with \`pulumi config rm\`.`,
    }));
  const settings = {};
  for (const [key, schema] of Object.entries<z.ZodType>(SETTINGS)) {
    const given = isUnset(typed[key]) ? undefined : typed[key];
    // The reader of helm_values has lower limits, and states them itself.
    const excess = key === "helm_values" ? undefined : excessOf(given);
    if (excess !== undefined) faults.push({ key, message: excess });
    const result =
      unknownKeys.includes(key) || excess !== undefined ? undefined : schema.safeParse(given, { reportInput: true });
    for (const { path, input, message } of result?.error?.issues ?? []) {
      faults.push({ key: [key, ...path.filter((part) => typeof part === "string")].join("."), value: input, message });
    }
    const get = (): unknown => {
      if (result?.success !== true) throw new UnreadableSetting(key);
      return result.data;
    };
    Object.defineProperty(settings, key, { enumerable: true, get });
  }
  return { settings: settings as Settings, faults };
}

/** The result of `work`, or undefined if it needs a setting that is invalid or unknown. */
export function whereReadable<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof UnreadableSetting) return undefined;
    throw error;
  }
}

export function isSecretSetting(key: string): boolean {
  return isSettingName(key) && settingNotes.get(SETTINGS[key])?.secret === true;
}

function hintFor(key: string): string {
  const meant = isSettingName(`aks_${key}`) ? `aks_${key}` : nearestName(key, Object.keys(SETTINGS));
  return meant === undefined ? "docs/settings.md lists them." : `Did you mean ${meant}?`;
}
