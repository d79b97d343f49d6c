// A stack's settings, however they were read, and what the model makes of them.
import { planReader } from "../../components/machine/charts";
import type { HandedSettings } from "../../components/machine/handed-settings";
import { formatDiagnostic } from "../../components/util/diagnostics";
import { type DraftPlan, draftPlan } from "../../components/plan";
import type { Findings } from "../../components/settings/misplaced";
import { NEWEST_HPCC } from "../../components/chart/versions";
import { warningsFor } from "../../components/plan/warnings";

export interface StackConfig {
  /** By the settings' own names, with no namespace. */
  readonly values: Readonly<Record<string, unknown>>;
  readonly secrets: readonly string[];
  /** The secrets that were not decrypted, and so are absent from `values`. */
  readonly encrypted: readonly string[];
  /** Those again, with a mark in place of each encrypted part. Only a stack's file gives them. */
  readonly partlyVisible?: Readonly<Record<string, unknown>>;
  /** Whether Pulumi ESC may add settings that are absent from `values`. */
  readonly importsEnvironments?: boolean;
  readonly subscriptionId?: string;
  /** What is wrong with the config as a whole. */
  readonly findings?: Findings;
  /** Present if these are the settings that the program gave in code. Its secrets count as encrypted. */
  readonly inCode?: Pick<NonNullable<HandedSettings>, "fromOutputs" | "folder">;
  /** Why the program may deploy other settings than these. */
  readonly doubt?: string;
}

/** A config key without the project's namespace, or undefined if it is another package's. */
export function settingName(projectName: string, key: string): string | undefined {
  if (key.startsWith(`${projectName}:`)) return key.slice(projectName.length + 1);
  return key.includes(":") ? undefined : key;
}

/** False where the program gives its settings to `deploy` itself, or none is set yet. */
export function holdsSettings({ values, encrypted }: StackConfig): boolean {
  return ["admin_username", "aks_azure_region"].some((name) => name in values || encrypted.includes(name));
}

/** What a command must say about the settings that it could not judge. */
export function caveatsOf({ doubt, inCode, importsEnvironments }: StackConfig): string[] {
  const late = inCode?.fromOutputs.join(", ") ?? "";
  return [
    doubt,
    late !== "" && `From Outputs, so only Pulumi checks them: ${late}.`,
    importsEnvironments === true && "Settings from the stack's ESC environments are not read offline.",
  ].filter((caveat) => typeof caveat === "string");
}

/** How to let a command see secret settings that it needs. */
export function toReveal({ inCode }: StackConfig): string {
  return inCode ? "Give each to `deploy` as a plain value." : "Set each again with `pulumi config set --plaintext`.";
}

export interface Assessment extends DraftPlan {
  /** Like `fromSettings`, but also reads those that come from Outputs. It tells that one is set, and not to what. */
  readonly fromPresence: DraftPlan["fromSettings"];
  readonly warnings: readonly string[];
}

/** As much of the plan as the known settings give. */
export function assess(config: StackConfig, programFolder: string): Assessment {
  const { values, secrets, encrypted: unseen, findings } = config;
  const { fromOutputs = [], folder = programFolder } = config.inCode ?? {};
  const { faults = [], warnings: misplaced = [] } = findings ?? {};
  // A setting that makes the config too large is not read.
  const encrypted = [...unseen, ...faults.map(({ key }) => key).filter((key) => key in values)];
  const present = draftPlan(values, planReader(folder), secrets, encrypted);
  const draft =
    fromOutputs.length > 0 ? draftPlan(values, planReader(folder), secrets, [...encrypted, ...fromOutputs]) : present;
  // The warnings come as one list, which any unknown setting would hide. So for them, those count as unset.
  const known = Object.entries(values).filter(([name]) => !encrypted.includes(name));
  const { capacity, chart, fromSettings, valuesWarnings } = draftPlan(
    {
      aks_admin_email: "unknown@unknown.invalid",
      ...Object.fromEntries(known),
      // A refusal of helm_values that rests on such a guess is only a warning.
      helm_values_unchecked: true,
    },
    planReader(folder),
    secrets,
  );
  const version = chart?.version ?? NEWEST_HPCC;
  const refused = draft.faults.map(formatDiagnostic);
  const warnings = [
    ...misplaced,
    ...draft.doubts,
    ...((capacity && fromSettings((all) => warningsFor(all, capacity, version))) ?? []),
    ...valuesWarnings.filter((warning) => !refused.includes(warning)),
  ]
    .filter((warning) => !fromOutputs.some((key) => warning.includes(key)))
    .map(draft.secrets.conceal);
  // The values read settings that no size depends on, so the guess still counts the pods of helm_values.
  return {
    ...draft,
    faults: [...faults, ...draft.faults],
    fromPresence: present.fromSettings,
    capacity: present.capacity && (capacity ?? present.capacity),
    warnings,
  };
}
