import { createRequire } from "node:module";
import * as pulumi from "@pulumi/pulumi";
import { AksCluster } from "./aks";
import type { BackupComponents, BackupOutputs } from "./features/backup/deploy";
import type { LandingZones, MountedZone } from "./features/landing-zones/component";
import { deployLandingZones, type LandingZoneOutputs, readZonesToMount } from "./features/landing-zones/deploy";
import { findReaders, type FoundReader } from "./features/sharing/readers";
import { remoteVolumes } from "./features/sharing/remotes";
import type { SleepOutputs } from "./features/sleep/deploy";
import { hasWatcher } from "./features/sleep/settings";
import { HpccRelease, keepUrls } from "./hpcc";
import { planReader } from "./machine/charts";
import { makePlan, type Plan } from "./plan";
import { makesDataAccounts } from "./plan/checks";
import { FEATURES, type SettingsInput } from "./plan/features";
import { clusterArgs, grantOwners, releaseArgs, storageArgs, vnetArgs } from "./program/arguments";
import type { DeploySettings } from "./program/given-settings";
import { type CoreComponents, coreOutputs, type CoreOutputs, deploymentOutput } from "./program/outputs";
import type { DeployOptions } from "./program/providers";
import { type ResolvedPlan, resolvePlan } from "./program/resolve";
import { hideSecretOutputs } from "./program/secrets";
import { withoutVersionAliases } from "./program/version-aliases";
import { whatNext } from "./program/what-next";
import type { Volume } from "./shared/contracts";
import { concealing } from "./shared/run";
import type { Checkpoint } from "./state/checkpoint";
import type { DeploymentRecord } from "./state/record";
import { ExternalStorage } from "./storage";
import { Vnet } from "./vnet";

/** For the resources of a feature that is off by default, so that the previews of other stacks load none of them. */
const load = createRequire(__filename);

const backupResources = (): typeof import("./features/backup/deploy") =>
  load("./features/backup/deploy") as typeof import("./features/backup/deploy");

/** What `deploy` made. Each is absent when the setting `components` leaves it out, or nothing asks for it. */
export interface Components extends CoreComponents, BackupComponents {
  /** With `landing_zones`. */
  readonly zones?: LandingZones;
}

/**
 * The stack's outputs. Each is absent when its component, or its feature, is. One that holds a part of a setting given
 * with `--secret` is a secret Output, even if it is otherwise plain.
 */
export interface DeploymentOutputs extends CoreOutputs, LandingZoneOutputs, BackupOutputs, SleepOutputs {
  /** Whether the data outlasts `pulumi destroy`. */
  readonly data_protected?: pulumi.Output<boolean>;
  /** By the names in `share_files_with`. Each is what that stack sets in `remote_clusters`. It is secret. */
  readonly file_grants?: pulumi.Output<Record<string, string>>;
  /** What is deployed, for the `hpcc-aks` command and for scripts. */
  readonly deployment: pulumi.Output<DeploymentRecord>;
  /** ECL Watch's URL, how to log in, and the next command. Pulumi sorts the outputs by name, so it prints this one last. */
  readonly what_next?: pulumi.Output<string[]>;
}

/** The stack's outputs, and the components behind them. */
export interface Deployment extends DeploymentOutputs {
  /** Not enumerable, so it is no stack output when the whole is exported or spread. */
  readonly components: Components;
}

/** @param checkpoint The stack's state, which may still be on its way. */
export async function createDeployment(
  settings: DeploySettings | undefined,
  opts: DeployOptions | undefined,
  checkpoint: Promise<Checkpoint | undefined>,
): Promise<Deployment> {
  const plan = await resolvePlan(settings, checkpoint, opts);
  const existingZones = await readZonesToMount(plan.settings, plan.azure);
  const readers = await findReaders(plan.settings, plan.azure);
  const create = (): [Components, SleepOutputs] =>
    withoutVersionAliases(plan.opts, (opts) => {
      const made = createComponents({ ...plan, opts }, existingZones, readers);
      setBudget(plan, made, opts);
      monitor(plan, made, opts);
      return [made, watch(plan, made, opts)];
    });
  // Node slows every promise down while it carries a filter along, so a stack with no secret has none.
  const [components, sleep] = plan.secrets.keys.length > 0 ? concealing(plan.secrets.conceal, create) : create();
  const deployment = { ...hideSecretOutputs(outputsOf(plan, components, sleep), plan.secrets), components };
  return Object.defineProperty(deployment, "components", { enumerable: false });
}

function volumesOf({ storage, zones }: Components): Volume[] {
  return [...(storage?.volumes ?? []), ...(zones?.volumes ?? [])];
}

function createComponents(
  plan: ResolvedPlan,
  existingZones: readonly MountedZone[],
  readers: readonly FoundReader[],
): Components {
  const { settings, opts } = plan;
  const { components } = settings;
  const hasOwnSubnet = settings.cluster_subnet_id !== undefined;
  if (!components.includes("vnet") && !hasOwnSubnet) return {};
  const isDurable = settings.external_storage_desired && makesDataAccounts(settings);
  // A subnet that is made again loses its place in the storage firewall, so durable storage needs a durable network.
  const protect = isDurable && !hasOwnSubnet;
  const vnet = new Vnet("vnet", vnetArgs(plan), pulumi.mergeOptions(opts, { protect }));

  // A new region replaces all three groups. Pulumi would take them down side by side, the subnet before its cluster.
  const afterNetwork = pulumi.mergeOptions(opts, { dependsOn: vnet });
  const storage = components.includes("storage")
    ? new ExternalStorage("storage", storageArgs(plan, vnet, readers), afterNetwork)
    : undefined;
  const zones = storage && deployLandingZones(plan, existingZones, vnet.nodeSubnetId, afterNetwork);
  // A destroy takes a shared subnet out of an existing account's firewall only if no cluster is left in it.
  const outlivesCluster = hasOwnSubnet && settings.existing_storage ? storage : undefined;
  const clusterOpts = pulumi.mergeOptions(afterNetwork, { dependsOn: outlivesCluster });
  const aks = components.includes("aks") ? new AksCluster("aks", clusterArgs(plan, vnet), clusterOpts) : undefined;

  const volumes = volumesOf({ storage, zones });
  // Another stack's files are no part of this one's record, backups or dashboard.
  const mounted = [...volumes, ...remoteVolumes(settings.remote_clusters)];
  const protectUrls = isDurable && storage !== undefined;
  const hpcc =
    aks && components.includes("hpcc")
      ? new HpccRelease("hpcc", { ...releaseArgs(plan, mounted, aks), protectUrls, readers }, opts)
      : undefined;
  if (protectUrls && hpcc === undefined) keepUrls("hpcc", opts);
  const running = aks && hpcc && { cluster: aks, volumes, release: hpcc };
  const backups =
    (settings.backup ?? settings.restore_from) !== undefined
      ? backupResources().deployBackup(plan, vnet.nodeSubnetId, running, opts)
      : {};

  const locked = [storage, zones].filter((component) => isDurable && component?.resourceGroup);
  keepThroughDestroy([...locked, backups.repository], opts);

  // The backups' group gets no Owner, who could remove its lock.
  grantOwners(plan, { vnet, storage, zones, aks });
  return { vnet, storage, zones, aks, hpcc, ...backups };
}

/**
 * `pulumi destroy` cannot delete what a protected resource depends on. Protecting the locks and the backups themselves
 * would do the same, but then no update could remove them, even with consent, until someone had unprotected each by hand.
 */
function keepThroughDestroy(
  kept: readonly (pulumi.Resource | undefined)[],
  opts: pulumi.ComponentResourceOptions,
): void {
  const dependsOn = kept.filter((component) => component !== undefined);
  const own = pulumi.mergeOptions(opts, { dependsOn, protect: dependsOn.length > 0 });
  new pulumi.ComponentResource("hpcc:azure:Protection", "protection", {}, own);
}

function setBudget({ settings, azure }: ResolvedPlan, made: Components, opts: pulumi.ComponentResourceOptions): void {
  const { monthly_budget_usd: amount } = settings;
  const groups = [...groupsOf(made), ...(made.aks ? [made.aks.access.nodeResourceGroup] : [])];
  if (amount === undefined || groups.length === 0) return;
  const { deployBudget } = load("./features/budget/deploy") as typeof import("./features/budget/deploy");
  deployBudget({ settings, azure }, amount, groups, opts);
}

function watch(plan: ResolvedPlan, made: Components, opts: pulumi.ComponentResourceOptions): SleepOutputs {
  const { aks, hpcc } = made;
  if (aks === undefined || hpcc === undefined || !hasWatcher(plan.settings)) return {};
  const rights = backupResources().rightsForStop(plan.settings, made);
  const { deploySleep } = load("./features/sleep/deploy") as typeof import("./features/sleep/deploy");
  return deploySleep(plan, { aks, hpcc }, rights, opts);
}

function monitor({ settings, values }: ResolvedPlan, made: Components, opts: pulumi.ComponentResourceOptions): void {
  const { aks, hpcc } = made;
  if (aks === undefined || hpcc === undefined) return;
  const given = { values, logReader: aks.logReader };
  const alerts = FEATURES.flatMap((feature) => feature.alerts?.(settings, given) ?? []);
  // Without monitoring, only an alert that can watch a pod's readiness has anything to read.
  const watchesPods = alerts.some((alert) => "query" in alert && alert.orUnreadyIn !== undefined);
  if (aks.metricsWorkspace === undefined && !watchesPods) return;
  const panels = FEATURES.flatMap((feature) => feature.panels?.(settings) ?? []);
  const { deployAlerts } = load("./features/alerts/deploy") as typeof import("./features/alerts/deploy");
  deployAlerts(settings, { aks, volumes: volumesOf(made), alerts, panels }, opts);
}

function groupsOf({ vnet, storage, zones, aks, repository }: Components): pulumi.Output<string>[] {
  const groups = [vnet?.resourceGroup?.name, storage?.resourceGroupName, zones?.resourceGroup?.name];
  return [...groups, aks?.resourceGroup.name, repository?.resourceGroup.name].filter((group) => group !== undefined);
}

function outputsOf(plan: ResolvedPlan, components: Components, sleep: SleepOutputs): DeploymentOutputs {
  const { vnet, storage, zones, hpcc, repository, backup } = components;
  const record = deploymentOutput(plan, components, volumesOf(components), groupsOf(components));
  const ofBackup = backup && backupResources().backupRecord(plan.settings, { repository, backup }, vnet?.nodeSubnetId);
  const outputs: DeploymentOutputs = {
    ...coreOutputs(plan, components),
    file_grants: hpcc?.fileGrants,
    landing_zone_urls: zones?.urls,
    data_protected:
      storage && pulumi.all([storage.dataProtected, zones?.dataProtected ?? true]).apply((each) => each.every(Boolean)),
    backup_account_id: repository?.accountId,
    backup_password: repository?.password,
    ...sleep,
    what_next: hpcc?.eclwatchUrl.apply((url) => whatNext(plan, url)),
    deployment: pulumi.all([record, ofBackup]).apply(([core, more]) => ({ ...core, ...more })),
  };
  // Pulumi warns about each output that is undefined.
  const given = Object.entries(outputs).filter(([, value]) => value !== undefined);
  return { ...Object.fromEntries(given), deployer: outputs.deployer, deployment: outputs.deployment };
}

/**
 * Checks settings and sizes the pools and Thor's workers, for a program that puts the components together itself.
 *
 * @throws SettingsError listing every error.
 */
export function planDeployment(settings: SettingsInput): Plan {
  return makePlan(settings, planReader(process.cwd()));
}
