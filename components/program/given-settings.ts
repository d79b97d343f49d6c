// The settings that a program gives in code, any of which may be an Output.
import * as pulumi from "@pulumi/pulumi";
import type { HpccImage } from "../features/registry/settings";
import { isSettingName, type Settings, SETTINGS, type SettingsInput } from "../plan/features";
import { hasPlaceholder } from "../plan/read";
import type { TimeOfDay } from "../settings/time-kinds";
import type { Wiring } from "../shared/feature";
import { holdsOutput, settled } from "../shared/inputs";
import { SettingsError } from "../util/diagnostics";

/** Any text, in a way that leaves an editor the choices of a setting to offer. */
type Text = string & Record<never, never>;

/** The value itself, or text as `pulumi config set` takes it. */
type Spelled<T> = unknown extends T
  ? unknown
  : T extends boolean | number
    ? T | string
    : T extends string | HpccImage | TimeOfDay
      ? Extract<T, string> | Text | number
      : T extends readonly (infer Entry)[]
        ? readonly Written<Entry>[] | string | number
        : { readonly [Key in keyof T]: Written<T[Key]> } | string;

type Written<T> = pulumi.Input<Spelled<NonNullable<T>> | null | undefined>;

/**
 * The settings in docs/settings.md. Each takes its value, its text as in a stack's config, or an Output of either.
 * The required ones are optional here, since the compiler cannot see them in a map that a program spreads.
 */
export type DeploySettings = {
  readonly [Name in Exclude<keyof Settings, "backup" | "helm_values">]?: Written<Settings[Name]>;
} & {
  readonly backup?: Written<Settings["backup"] | boolean>;
  readonly helm_values?: pulumi.Input<object | string | null | undefined>;
};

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
    const found = await settled(output.apply((value) => ({ value })));
    if (found) known.set(key, found.value);
    if (await pulumi.isSecret(output)) secretKeys.push(key);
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
