import * as pulumi from "@pulumi/pulumi";
import { AksCluster } from "../aks";
import { textReader } from "../host/files";
import { HpccRelease } from "../hpcc";
import { summarize } from "../model/cost";
import { makePlan, type Plan } from "../model/plan";
import type { SettingsInput } from "../model/settings/schema";
import { distinct, grant, ROLES } from "../shared/grant";
import { halt } from "../shared/halt";
import { ExternalStorage } from "../storage";
import { Vnet } from "../vnet";
import { type Blueprint, clusterArgs, releaseArgs, storageArgs, vnetArgs } from "./arguments";
import { type Components, type DeploymentOutputs, outputsOf } from "./outputs";
import { stackSettings } from "./stack-settings";
import { lookAround } from "./surroundings";

/**
 * Turns settings into a whole deployment, and returns the outputs to export. Call it once in a stack.
 *
 * @param settings By the names in docs/settings.md. Left out, they are read from the stack's config.
 * @throws pulumi.RunError, before any resource is made, listing every fault in the settings.
 */
export async function deploy(settings?: SettingsInput): Promise<DeploymentOutputs> {
  const blueprint = await prepare(settings);
  const { components, cluster_subnet_id, external_storage_desired, existing_storage } = blueprint.settings;
  // A subnet that is made again loses its place in the storage firewall, so durable storage needs a durable network.
  const protect = external_storage_desired && existing_storage === undefined && cluster_subnet_id === undefined;

  const vnet =
    components.includes("vnet") || cluster_subnet_id !== undefined
      ? new Vnet("vnet", vnetArgs(blueprint), { protect })
      : undefined;
  // A new region replaces all three groups. Pulumi would take them down side by side, the subnet before its cluster.
  const afterNetwork = { dependsOn: vnet };
  const storage =
    vnet && components.includes("storage")
      ? new ExternalStorage("storage", storageArgs(blueprint, vnet), afterNetwork)
      : undefined;
  const aks =
    vnet && components.includes("aks") ? new AksCluster("aks", clusterArgs(blueprint, vnet), afterNetwork) : undefined;
  const hpcc =
    storage && aks && components.includes("hpcc")
      ? new HpccRelease("hpcc", releaseArgs(blueprint, storage, aks))
      : undefined;
  grantOwners(blueprint, { vnet, storage, aks });

  return outputsOf(blueprint, { vnet, storage, aks, hpcc });
}

/**
 * Checks settings and sizes the pools and Thor's workers, for a program that puts the components together itself.
 *
 * @throws SettingsError listing every fault.
 */
export function planDeployment(settings: SettingsInput): Plan {
  return makePlan(settings, textReader(process.cwd()));
}

async function prepare(settings: SettingsInput | undefined): Promise<Blueprint> {
  const { typed, secretKeys } = settings === undefined ? stackSettings() : { typed: settings, secretKeys: [] };
  try {
    const plan = makePlan(typed, textReader(process.cwd()), secretKeys);
    const surroundings = await lookAround(plan);
    for (const warning of plan.warnings) await pulumi.log.warn(warning);
    if (plan.settings.components.includes("aks"))
      await pulumi.log.info(summarize(plan.capacity, plan.settings.aks_azure_region));
    return { ...plan, ...surroundings, secretKeys };
  } catch (error) {
    return halt(error);
  }
}

/** Outside the components, so that an owner can be removed while the storage is protected. */
function grantOwners({ people }: Blueprint, components: Omit<Components, "hpcc">): void {
  for (const [name, component] of Object.entries<Components["vnet" | "storage" | "aks"]>(components)) {
    const group = component?.resourceGroup;
    if (group === undefined) continue;
    for (const to of distinct(people.owners))
      grant(`${name}-owner-${to.objectId}`, { to, role: ROLES.owner, on: group.id }, {});
  }
}
