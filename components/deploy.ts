import * as pulumi from "@pulumi/pulumi";
import { AksCluster } from "./aks";
import { HpccBackup } from "./features/backup/jobs";
import { runsRestic } from "./features/backup/plan";
import { BackupRepository } from "./features/backup/repository";
import { LandingZones } from "./features/landing-zones/component";
import { isNew } from "./features/landing-zones/plan";
import { HpccRelease, keepUrls } from "./hpcc";
import { planReader } from "./machine/charts";
import { makePlan, type Plan } from "./plan";
import type { SettingsInput } from "./plan/features";
import {
  backupArgs,
  clusterArgs,
  IN_SETTINGS,
  releaseArgs,
  repositoryArgs,
  storageArgs,
  vnetArgs,
  zoneArgs,
} from "./program/arguments";
import type { Components } from "./program/deployment-output";
import type { DeployOptions } from "./program/options";
import { type DeploymentOutputs, outputsOf } from "./program/outputs";
import { grantOwners } from "./program/owners";
import { resolvePlan } from "./program/resolve";
import { hideSecrets } from "./program/secrets";
import type { DeploySettings } from "./program/settings-types";
import { reword } from "./shared/wording";
import { ExternalStorage } from "./storage";
import { Vnet } from "./vnet";

/** The stack's outputs, and the components behind them. */
export interface Deployment extends DeploymentOutputs {
  /** Not enumerable, so it is no stack output when the whole is exported or spread. */
  readonly components: Components;
}

/**
 * Turns settings into a whole deployment, and returns the outputs to export. Call it once in a stack.
 *
 * @param settings By the names in docs/settings.md. Left out, they are read from the stack's config.
 * @param opts For every component. Adding a `parent` later changes each URN, and so replaces everything.
 * @throws pulumi.RunError, before it makes any resource, listing every fault in the settings.
 */
export async function deploy(settings?: DeploySettings, opts?: DeployOptions): Promise<Deployment> {
  const plan = await resolvePlan(settings, opts);
  const options = (more?: pulumi.ComponentResourceOptions): pulumi.ComponentResourceOptions =>
    pulumi.mergeOptions(plan.opts, more);
  const withSecretsHidden = hideSecrets(plan.secrets);
  const { components, cluster_subnet_id, external_storage_desired, existing_storage } = plan.settings;
  const hasNewZone = plan.topology.zones.some(isNew);
  const durable = external_storage_desired && (existing_storage === undefined || hasNewZone);
  // A subnet that is made again loses its place in the storage firewall, so durable storage needs a durable network.
  const protect = (durable || plan.settings.backup !== undefined) && cluster_subnet_id === undefined;

  const vnet =
    components.includes("vnet") || cluster_subnet_id !== undefined
      ? new Vnet("vnet", vnetArgs(plan), options({ protect }))
      : undefined;
  // A new region replaces all three groups. Pulumi would take them down side by side, the subnet before its cluster.
  const afterNetwork = options({ dependsOn: vnet });
  const storage =
    vnet && components.includes("storage")
      ? new ExternalStorage("storage", storageArgs(plan, vnet), afterNetwork)
      : undefined;
  const zones =
    vnet && storage && (hasNewZone || plan.zones.length > 0)
      ? new LandingZones("zones", zoneArgs(plan, vnet), afterNetwork)
      : undefined;
  const volumes = [...(storage?.volumes ?? []), ...(zones?.volumes ?? [])];
  const aks =
    vnet && components.includes("aks") ? new AksCluster("aks", clusterArgs(plan, vnet), afterNetwork) : undefined;
  const protectUrls = durable && storage !== undefined;
  const hpcc =
    storage && aks && components.includes("hpcc")
      ? new HpccRelease("hpcc", { ...releaseArgs(plan, volumes, aks), protectUrls }, options())
      : undefined;
  if (protectUrls && hpcc === undefined) keepUrls("hpcc", options());
  const repository =
    vnet && plan.settings.backup
      ? new BackupRepository("repository", repositoryArgs(plan, vnet), options())
      : undefined;
  const backup =
    vnet && aks && hpcc && runsRestic(plan.settings)
      ? new HpccBackup(
          "backup",
          { ...backupArgs(plan, vnet), cluster: aks, volumes, repository },
          options({ dependsOn: hpcc }),
        )
      : undefined;
  for (const component of [storage, zones, aks]) if (component) reword(component, IN_SETTINGS);
  grantOwners(plan, { vnet, storage, zones, aks });

  const made: Components = { vnet, storage, zones, aks, hpcc, repository, backup };
  const deployment = { ...withSecretsHidden(outputsOf(plan, made)), components: made };
  return Object.defineProperty(deployment, "components", { enumerable: false });
}

/**
 * Checks settings and sizes the pools and Thor's workers, for a program that puts the components together itself.
 *
 * @throws SettingsError listing every fault.
 */
export function planDeployment(settings: SettingsInput): Plan {
  return makePlan(settings, planReader(process.cwd()));
}
