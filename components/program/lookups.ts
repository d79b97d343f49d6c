// Checks the plan against the directory, the stack's state and Azure, so that a wrong name costs seconds and not half an hour.
import * as pulumi from "@pulumi/pulumi";
import { needsDeployerAddress } from "../features/access/allow-lists";
import { deployedHpccVersion } from "../hpcc/version";
import { requireKubelogin } from "../machine/kubelogin";
import type { DraftPlan, Plan } from "../plan";
import { protectionNotice } from "../plan/checks";
import { AZURE_CHECKS, FEATURES } from "../plan/features";
import { type Draft, ifKnown, knownSettings, NotKnown, settingOf } from "../plan/read";
import type { AzureReader } from "../preflight/reader";
import type { People, Surroundings } from "../shared/feature";
import type { Checkpoint } from "../state/checkpoint";
import { type Diagnostic, formatDiagnostic, isError, warnings } from "../util/diagnostics";
import { type ExistingSubnet, readSubnet } from "../vnet/azure-checks";
import { type Deployer, findDeployer } from "./deployer";
import type { lookupOptions } from "./options";
import { findPeople, nameInDirectory } from "./principals";
import { withState } from "./read-state";

/** What a deployment must know besides its settings. These decide which resources exist, so they are plain values. */
export interface Lookups extends People {
  /** The output `deployer`. */
  readonly deployerRecord: Deployer;
  readonly subnet?: ExistingSubnet;
  readonly lastHpccVersion?: string;
  readonly diagnostics: readonly Diagnostic[];
}

interface Sources {
  readonly azure: AzureReader;
  readonly via: ReturnType<typeof lookupOptions>;
  readonly checkpoint: Promise<Checkpoint | undefined>;
  /** The settings that a program gave as Outputs. */
  readonly outputKeys: readonly string[];
}

async function checkAzure(draft: Draft, given: Surroundings, outputKeys: readonly string[]): Promise<Diagnostic[]> {
  const checks = AZURE_CHECKS.map(([, check]) =>
    check(knownSettings(draft), given).catch((error: unknown) => {
      if (error instanceof NotKnown) return [];
      throw error;
    }),
  );
  // A preview sees a resource of the program's own as it is before the update has made or changed it.
  const isEarly = (found: Diagnostic): boolean =>
    isError(found) && pulumi.runtime.isDryRun() && outputKeys.includes(settingOf(found));
  return (await Promise.all(checks))
    .flat()
    .filter(({ level }) => level !== "info")
    .flatMap((found) =>
      isEarly(found)
        ? warnings(`Unless the program changes this first, the update will refuse ${formatDiagnostic(found)}`)
        : found,
    );
}

export async function runLookups(
  plan: Plan,
  draft: DraftPlan,
  { azure, via, checkpoint, outputKeys }: Sources,
): Promise<Lookups> {
  const { settings, capacity } = plan;
  if (settings.components.includes("aks")) await requireKubelogin();
  const deployerRecord = await findDeployer(needsDeployerAddress(settings), via.azure);
  const deployer = { objectId: deployerRecord.object_id, type: deployerRecord.type };
  const { namedIn, faults } = await findPeople(settings, deployer, via.directory);
  const people = { deployer, deployerAddress: deployerRecord.address, namedIn };
  const nameOf = (objectId: string): Promise<string | undefined> => nameInDirectory(objectId, via.directory);

  const compared = await withState(await checkpoint, async (state) => {
    const update = { ...plan, ...people, state, nameOf, secretKeys: draft.secrets.keys };
    const guarded = (
      await Promise.all(FEATURES.map(async ({ guard }) => (await guard?.(settings, update)) ?? []))
    ).flat();
    // Advice on how to make a setting work would mislead where a guard refuses that setting.
    const refused = guarded.filter(isError).map(settingOf);
    const inAzure = (await checkAzure(draft, { azure, state, capacity }, outputKeys)).filter(
      (each) => !refused.includes(settingOf(each)),
    );
    const notice: Diagnostic = { level: "info", message: protectionNotice(settings, state) };
    return { diagnostics: [...faults, ...guarded, ...inAzure, notice], lastHpccVersion: deployedHpccVersion(state) };
  });
  const subnetId = ifKnown(draft, (known) => known.cluster_subnet_id);
  return {
    ...people,
    ...compared,
    deployerRecord,
    subnet: subnetId === undefined ? undefined : await readSubnet(azure, subnetId),
  };
}
