import * as pulumi from "@pulumi/pulumi";
import { summarize } from "../capacity/cost";
import { protectionNotice } from "../storage/guard";
import type { Plan } from "../plan";
import type { Secrets } from "../settings/secrecy";
import type { SettingsInput } from "../plan/features";
import { halt, inform, warn } from "../shared/halt";
import { accessWarnings } from "./access-warnings";
import { awaitSettings, lateSettings, type LateSettings } from "./given-settings";
import { handOverIfAsked } from "./hand-over";
import { type Lookups, runLookups } from "./lookups";
import { checkInterruptedUpdate } from "./lookups/recovery";
import { type DeployOptions, lookUpWith } from "./options";
import { planOfStack } from "./stack-settings";

/** The plan, with what was looked up in Azure and on this machine. */
export interface ResolvedPlan extends Plan, Lookups {
  readonly secrets: Secrets;
  readonly late: LateSettings;
  /** For every component: the program's options, and a dependency on each resource that a setting comes from. */
  readonly opts: pulumi.ComponentResourceOptions;
}

export async function resolvePlan(
  settings: SettingsInput | undefined,
  opts: DeployOptions = {},
): Promise<ResolvedPlan> {
  try {
    lookUpWith(opts);
    const given = settings && (await awaitSettings(settings));
    handOverIfAsked(given);
    const plan = await planOfStack(given);
    const lookingUp = runLookups(plan, plan.secrets.keys, given);
    // Unfinished work is reported first, because it misleads the other lookups.
    await Promise.all([checkInterruptedUpdate(plan), lookingUp.catch(() => undefined)]);
    const lookups = await lookingUp;
    const lostAccess = await accessWarnings(plan.settings, lookups, plan.secrets.keys);
    for (const warning of [...plan.warnings, ...lostAccess, ...lookups.lookupWarnings]) await warn(warning);
    if (plan.settings.components.includes("aks"))
      await inform(summarize(plan.capacity, plan.settings.aks_azure_region));
    await inform(protectionNotice(plan.settings, lookups.deployed));
    if (given?.unknownKeys.length)
      await inform(`Not known yet, and so checked only in the update: ${given.unknownKeys.join(", ")}.`);
    const sources = [...(given?.outputs.values() ?? [])];
    // Pulumi adds the resources behind an Output to those that it holds.
    const dependsOn = sources.length > 0 ? pulumi.all(sources).apply(() => []) : undefined;
    return {
      ...plan,
      ...lookups,
      late: lateSettings(plan.settings, given),
      opts: pulumi.mergeOptions(opts, { dependsOn }),
    };
  } catch (error) {
    return halt(error);
  }
}
