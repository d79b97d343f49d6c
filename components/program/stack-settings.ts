import { isAbsolute } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { isPublished, locateChart } from "../chart/source";
import { downloadChart, planReader } from "../machine/charts";
import { filesOfStack } from "../machine/files";
import { draftPlan, type DraftPlan } from "../plan";
import { misplacedSettings, unencryptedSecrets } from "../plan/misplaced";
import { ifKnown, readSettings } from "../plan/read";
import type { Diagnostic } from "../util/diagnostics";
import type { GivenSettings } from "./given-settings";

/** The SDK exports this function, but leaves it out of its types. Nothing else knows the secrets of an inline program. */
function isConfigSecret(key: string): boolean {
  const { isConfigSecret: ask } = pulumi.runtime as { isConfigSecret?: (key: string) => boolean };
  if (ask) return ask(key);
  throw new Error(
    "This version of @pulumi/pulumi does not say which config is secret. Update pulumi-hpcc-aks, or use @pulumi/pulumi 3.248.",
  );
}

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
function misplacedInStack(): Diagnostic[] {
  // With `main` in Pulumi.yaml, the program runs in another folder. An older Pulumi does not say which is the project's.
  const root = pulumi.runtime.getRootDirectory();
  const files = filesOfStack(isAbsolute(root) ? root : process.cwd(), pulumi.getStack());
  return misplacedSettings(pulumi.getProject(), Object.keys(pulumi.runtime.allConfig()), files);
}

/** The draft plan of the given settings, or else of the stack's. */
export async function draftOfStack(given: GivenSettings | undefined): Promise<DraftPlan> {
  // A program may pass its config on in code, and what was set with --secret is secret all the same.
  const { typed: configured, secretKeys } = stackSettings();
  const typed = given?.typed ?? configured;
  const readText = planReader(process.cwd());
  // The chart is needed only to check helm_values against its schema.
  const chart = ifKnown(
    readSettings(typed),
    (s) => Object.keys(s.helm_values).length > 0 && locateChart(s, readText).value,
  );
  if (chart && isPublished(chart)) await downloadChart(chart.version);
  const draft = draftPlan(typed, readText, [...secretKeys, ...(given?.secretKeys ?? [])], given?.unknownKeys);
  const ofConfig = [...(given ? [] : misplacedInStack()), ...unencryptedSecrets(configured, secretKeys)];
  return { ...draft, diagnostics: [...ofConfig, ...draft.diagnostics] };
}
