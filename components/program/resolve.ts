import * as pulumi from "@pulumi/pulumi";
import { summarize } from "../capacity/cost";
import { type DraftPlan, finishPlan, type Plan } from "../plan";
import type { Settings, SettingsInput } from "../plan/features";
import type { Secrets } from "../plan/secrecy";
import type { AzureReader } from "../preflight/reader";
import type { Wiring } from "../shared/feature";
import { failRun } from "../shared/fail-run";
import { type Diagnostic, formatDiagnostic, isError, SettingsError } from "../util/diagnostics";
import { providerReader } from "./azure-reader";
import { awaitSettings, type GivenSettings, settingInputs } from "./given-settings";
import { handOverIfAsked } from "./hand-over";
import { type Lookups, runLookups } from "./lookups";
import { type DeployOptions, lookupOptions } from "./options";
import { exportCheckpoint } from "./read-state";
import { checkInterruptedUpdate } from "./recovery";
import { hideSecretInputs } from "./secrets";
import { draftOfStack } from "./stack-settings";

/** The plan, with what was looked up in Azure and on this machine. */
export interface ResolvedPlan extends Plan, Lookups, Wiring<Settings> {
  readonly secrets: Secrets;
  readonly azure: AzureReader;
  /** For every component: the program's options, and a dependency on each resource that a setting comes from. */
  readonly opts: pulumi.ComponentResourceOptions;
}

/** The engine hides only a whole secret, exactly as it was typed, so each message is filtered here. */
async function report(diagnostics: readonly Diagnostic[], { conceal }: Secrets): Promise<void> {
  for (const each of diagnostics.filter(({ level }) => level === "warning"))
    await pulumi.log.warn(conceal(formatDiagnostic(each)));
  for (const each of diagnostics.filter(({ level }) => level === "info"))
    await pulumi.log.info(conceal(formatDiagnostic(each)));
}

async function lookUpPlan(
  draft: DraftPlan,
  given: GivenSettings | undefined,
  opts: DeployOptions,
): Promise<ResolvedPlan> {
  const plan = finishPlan(draft);
  const via = lookupOptions(opts);
  const azure = providerReader(via.azure);
  const checkpoint = exportCheckpoint();
  const lookingUp = runLookups(plan, draft, { azure, via, checkpoint, outputKeys: [...(given?.outputs.keys() ?? [])] });
  // Unfinished work is reported first and alone, because it misleads the other lookups.
  const [unfinished] = await Promise.all([
    checkpoint.then((exported) => checkInterruptedUpdate(plan, exported, azure, via.azure)),
    lookingUp.catch(() => undefined),
  ]);
  await report(unfinished, draft.secrets);
  const refusal = unfinished.find(isError);
  if (refusal) throw new Error(refusal.message);
  const lookups = await lookingUp;
  if (lookups.diagnostics.some(isError)) throw new SettingsError(lookups.diagnostics.filter(isError));

  const { settings, capacity } = plan;
  const unknown = given?.unknownKeys.join(", ") ?? "";
  const notes = [
    settings.components.includes("aks") && summarize(capacity, settings.aks_azure_region),
    unknown !== "" && `Not known yet, and so checked only in the update: ${unknown}.`,
  ].flatMap((message): Diagnostic[] => (message === false ? [] : [{ level: "info", message }]));
  await report([...draft.diagnostics, ...notes, ...lookups.diagnostics], draft.secrets);
  const sources = [...(given?.outputs.values() ?? [])];
  // Pulumi adds the resources behind an Output to those that it holds.
  const dependsOn = sources.length > 0 ? pulumi.all(sources).apply(() => []) : undefined;
  return {
    ...plan,
    ...lookups,
    azure,
    secrets: draft.secrets,
    inputs: settingInputs(settings, given),
    subnetCidr: lookups.subnet?.cidr,
    opts: pulumi.mergeOptions(opts, { dependsOn, transformations: [hideSecretInputs(draft.secrets)] }),
  };
}

export async function resolvePlan(
  settings: SettingsInput | undefined,
  opts: DeployOptions = {},
): Promise<ResolvedPlan> {
  let draft: DraftPlan | undefined;
  try {
    const given = settings && (await awaitSettings(settings));
    handOverIfAsked(given);
    draft = await draftOfStack(given);
    return await lookUpPlan(draft, given, opts);
  } catch (error) {
    // Pulumi reads a file before it awaits `export = deploy()`, and Node warns of a promise that is rejected sooner.
    // This call to the engine takes longer than that read.
    await pulumi.log.debug("The run ends before any resource is made.");
    return failRun(error, draft?.secrets.conceal);
  }
}
