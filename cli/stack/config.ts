// A stack's settings, however they were read, and the plan that they give.
import { planReader } from "../../components/machine/charts";
import type { HandedSettings } from "../../components/machine/handed-settings";
import { draftPlan, type DraftPlan, sizingInputs } from "../../components/plan";
import { unencryptedSecrets } from "../../components/plan/misplaced";
import { ifKnown, settingOf } from "../../components/plan/read";
import { type Diagnostic, isError, SettingsError } from "../../components/util/diagnostics";
import { textsAmong } from "../../components/util/values";
import { Failure } from "../shared/failure";

export interface StackConfig {
  /** By the settings' own names, with no namespace. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly secrets: readonly string[];
  /** The secrets that were not decrypted. `values` holds one only if it is a map, with `[secret]` for each encrypted part. */
  readonly encrypted: readonly string[];
  /** Whether Pulumi ESC may add settings that are absent from `values`. */
  readonly importsEnvironments?: boolean;
  readonly subscriptionId?: string;
  /** What is wrong with the config as a whole. */
  readonly diagnostics?: readonly Diagnostic[];
  /** Present if these are the settings that the program gave in code. Its secrets count as encrypted. */
  readonly inCode?: Pick<NonNullable<HandedSettings>, "fromOutputs" | "folder">;
  /** Why the program may deploy other settings than these. */
  readonly caveat?: string;
}

/** The entries of a config that are the project's own, by their names without its namespace. */
export function ourSettings<T>(project: string, entries: readonly [string, T][]): Record<string, T> {
  const ours = entries.filter(([key]) => key.startsWith(`${project}:`) || !key.includes(":"));
  return Object.fromEntries(ours.map(([key, value]) => [key.replace(`${project}:`, ""), value]));
}

/** False where the program gives its settings to `deploy` itself, or none is set yet. */
export function holdsSettings({ values, encrypted }: StackConfig): boolean {
  return ["admin_username", "aks_azure_region"].some((name) => name in values || encrypted.includes(name));
}

/** What a command must say about the settings that it could not judge. */
export function caveatsOf({ caveat, inCode, importsEnvironments }: StackConfig): string[] {
  const fromOutputs = inCode?.fromOutputs.join(", ") ?? "";
  return textsAmong(
    caveat,
    fromOutputs !== "" && `From Outputs, so only Pulumi checks them: ${fromOutputs}.`,
    importsEnvironments === true && "Settings from the stack's ESC environments are not read offline.",
  );
}

/** As much of the plan as the settings that can be seen give. */
export function draftOf(config: StackConfig, programFolder: string): DraftPlan {
  const { values, secrets, encrypted, diagnostics = [] } = config;
  const { fromOutputs = [], folder = programFolder } = config.inCode ?? {};
  // A setting that makes the config too large is not read.
  const tooLarge = diagnostics.flatMap((each) => (isError(each) && settingOf(each) in values ? settingOf(each) : []));
  const readable = Object.fromEntries(Object.entries(values).filter(([key]) => !tooLarge.includes(key)));
  const draft = draftPlan(readable, planReader(folder), secrets, [...encrypted, ...fromOutputs, ...tooLarge]);
  const unencrypted = config.inCode ? [] : unencryptedSecrets(values, secrets);
  return { ...draft, diagnostics: [...diagnostics, ...unencrypted, ...draft.diagnostics] };
}

/** The failure of a command that has no plan to show: the errors, or else the encrypted settings that it needs. */
export function noPlan(config: StackConfig, { settings, diagnostics }: DraftPlan): Failure {
  const errors = diagnostics.filter(isError);
  if (errors.length > 0) return new Failure([new SettingsError(errors).message, ...caveatsOf(config)].join("\n"));
  const needed = config.encrypted.filter((name) => !ifKnown({ settings, unknown: new Set([name]) }, sizingInputs));
  const remedy = config.inCode
    ? "Give each to `deploy` as a plain value."
    : "Set each again with `pulumi config set --plaintext`.";
  return new Failure(`The plan depends on ${needed.join(", ")}, and this command decrypts nothing. ${remedy}`);
}
