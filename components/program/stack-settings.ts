import { isAbsolute } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { downloadChart, planReader } from "../machine/charts";
import { filesOfStack } from "../machine/pulumi-files";
import { type Chart, isPublished, locateChart } from "../chart/source";
import { SettingsError } from "../util/diagnostics";
import { schemaOf } from "../features/helm-values/chart-faults";
import type { ReadText } from "../util/local-inputs";
import { makePlan, type Plan } from "../plan";
import { type Secrets, secretsOf } from "../settings/secrecy";
import { type Findings, misplacedSettings } from "../settings/misplaced";
import { readSettings, whereReadable } from "../settings/read";
import type { Settings } from "../plan/features";
import { concealInMessages, inform } from "../shared/halt";
import type { GivenSettings } from "./given-settings";

/** The SDK exports this, but leaves it out of its types. Nothing else knows the secrets of an inline program. */
const { isConfigSecret } = pulumi.runtime as unknown as { isConfigSecret: (key: string) => boolean };

/** The settings in the current stack's config, as typed. Those set with `--secret` are listed in `secretKeys`. */
export function stackSettings(): { typed: Record<string, string>; secretKeys: string[] } {
  const prefix = `${pulumi.getProject()}:`;
  const entries = Object.entries(pulumi.runtime.allConfig())
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, value]) => [key.slice(prefix.length), value] as const);
  return {
    typed: Object.fromEntries(entries),
    secretKeys: entries.map(([key]) => key).filter((key) => isConfigSecret(prefix + key)),
  };
}

/** Each secret of the stack's config, by its whole key. */
export function secretConfig(): Record<string, string> {
  return Object.fromEntries(Object.entries(pulumi.runtime.allConfig()).filter(([key]) => isConfigSecret(key)));
}

/** What is wrong with settings that were meant for the current stack, and that its config does not give this project. */
function misplacedInStack(): Findings {
  // With `main` in Pulumi.yaml, the program runs in another folder. An older Pulumi does not say which is the project's.
  const root = pulumi.runtime.getRootDirectory();
  const files = filesOfStack(isAbsolute(root) ? root : process.cwd(), pulumi.getStack());
  return misplacedSettings(pulumi.getProject(), Object.keys(pulumi.runtime.allConfig()), files);
}

const NO_SCHEMA =
  "The chart's values.schema.json could not be downloaded or read, so helm_values has only been checked in part. Helm applies the chart's schema at the end of the update.";

/** The chart whose schema helm_values must meet, if there are any. */
function chartToCheck(settings: Settings, readText: ReadText): Chart | undefined {
  return whereReadable(() =>
    Object.keys(settings.helm_values).length > 0 ? locateChart(settings, readText).value : undefined,
  );
}

/**
 * The plan of the given settings, or else of the stack's. From here on, messages hide the secret ones.
 *
 * @throws SettingsError listing every fault.
 */
export async function planOfStack(given: GivenSettings | undefined): Promise<Plan & { readonly secrets: Secrets }> {
  // A program may pass its config on in code, and what was set with --secret is secret all the same.
  const { typed: configured, secretKeys: secretInConfig } = stackSettings();
  const secretKeys = [...secretInConfig, ...(given?.secretKeys ?? [])];
  const typed = given?.typed ?? configured;
  const misplaced = given === undefined ? misplacedInStack() : { faults: [], warnings: [] };
  const { settings } = readSettings(typed);
  const secrets = secretsOf(typed, settings, secretKeys);
  concealInMessages(secrets.conceal);
  const readText = planReader(process.cwd());
  const chart = chartToCheck(settings, readText);
  if (chart && isPublished(chart)) await downloadChart(chart.version);
  let plan: Plan;
  try {
    plan = makePlan(typed, readText, secretKeys, given?.unknownKeys);
  } catch (error) {
    throw error instanceof SettingsError ? new SettingsError([...misplaced.faults, ...error.faults]) : error;
  }
  if (misplaced.faults.length > 0) throw new SettingsError(misplaced.faults);
  if (chart && !schemaOf(chart, readText)) await inform(NO_SCHEMA);
  return { ...plan, warnings: [...misplaced.warnings, ...plan.warnings], secrets };
}
