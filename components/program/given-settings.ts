// The settings that a program gives in code, any of which may be an Output.
import * as pulumi from "@pulumi/pulumi";
import { isSettingName, type Settings, SETTINGS, type SettingsInput } from "../plan/features";
import { hasPlaceholder } from "../plan/read";
import type { Wiring } from "../shared/feature";
import { holdsOutput } from "../shared/inputs";
import { SettingsError } from "../util/diagnostics";

export interface GivenSettings {
  /** With each Output's value, or the setting's placeholder if a preview does not know that. */
  readonly typed: Readonly<Record<string, unknown>>;
  /** Of the settings that are Outputs, or hold some. */
  readonly outputs: ReadonlyMap<string, pulumi.Output<unknown>>;
  readonly secretKeys: readonly string[];
  readonly unknownKeys: readonly string[];
}

const NEEDED =
  "A preview needs its value, which comes from a resource that this update makes or changes. Give a plain value, or deploy that resource before you pass its output.";

/**
 * Waits for every Output, and so in an update for the resources behind them.
 *
 * @throws SettingsError for each one that a preview does not know, and cannot do without.
 */
export async function awaitSettings(settings: SettingsInput): Promise<GivenSettings> {
  const typed: Record<string, unknown> = { ...settings };
  const outputs = new Map<string, pulumi.Output<unknown>>(
    Object.entries(typed)
      .filter(([key, value]) => isSettingName(key) && holdsOutput(value))
      .map(([key, value]) => [key, pulumi.output(value)]),
  );
  const known = new Map<string, unknown>();
  const secretKeys: string[] = [];
  for (const [key, output] of outputs) {
    // The SDK's one public way to wait for an Output that may turn out to be unknown.
    if (await pulumi.isSecret(output.apply((value) => void known.set(key, value)))) secretKeys.push(key);
  }
  const unknownKeys = [...outputs.keys()].filter((key) => !known.has(key));
  const needed = unknownKeys.filter((key) => !hasPlaceholder(key));
  if (needed.length > 0) throw new SettingsError(needed.map((key) => ({ key, message: NEEDED })));
  const placeholders = unknownKeys.filter(isSettingName).map((key) => [key, SETTINGS[key].placeholder] as const);
  return { typed: { ...typed, ...Object.fromEntries([...known, ...placeholders]) }, outputs, secretKeys, unknownKeys };
}

/** Ties each checked value that has a placeholder to its Output, so that it has the same dependencies and is unknown when that is. */
export function settingInputs(settings: Settings, given: GivenSettings | undefined): Wiring<Settings>["inputs"] {
  const tied = Object.entries(settings).flatMap(([key, value]) => {
    const output = hasPlaceholder(key) && value !== undefined ? given?.outputs.get(key) : undefined;
    // hideSecretInputs marks it as secret again, except in the inputs that identify a resource.
    return output ? [[key, pulumi.unsecret(output.apply(() => value))] as const] : [];
  });
  return { ...settings, ...Object.fromEntries(tied) };
}
