// Resources that a setting names by their id, and that may be in another subscription.
import { getClientConfig } from "@pulumi/azure-native/authorization/getClientConfig";
import { getRegistry } from "@pulumi/azure-native/containerregistry/getRegistry";
import { getSubnet } from "@pulumi/azure-native/network/getSubnet";
import { getBlobContainer } from "@pulumi/azure-native/storage/getBlobContainer";
import { getStorageAccount } from "@pulumi/azure-native/storage/getStorageAccount";
import { REPOSITORY_CONTAINER } from "../../features/backup/plan";
import type { Fault } from "../../util/diagnostics";
import { parseResourceId } from "../../util/resource-id";
import type { Settings } from "../../plan/features";
import { ifFound } from "../../shared/azure/read-back";
import { viaAzure } from "../options";

/** The provider grants roles in any subscription, but looks things up in its own alone. */
async function canLookUp(id: string): Promise<boolean> {
  const { subscriptionId } = await getClientConfig(viaAzure());
  return parseResourceId(id).subscription.toLowerCase() === subscriptionId.toLowerCase();
}

async function isMissing(id: string, read: (group: string, name: string) => Promise<unknown>): Promise<boolean> {
  const { resourceGroup, name } = parseResourceId(id);
  return (await canLookUp(id)) && !(await ifFound(read(resourceGroup, name)));
}

export async function registryFaults({ container_registry_id: id, components }: Settings): Promise<Fault[]> {
  if (id === undefined || !components.includes("aks")) return [];
  if (
    !(await isMissing(id, (resourceGroupName, registryName) =>
      getRegistry({ resourceGroupName, registryName }, viaAzure()),
    ))
  )
    return [];
  const message = "This subscription has no such registry. Copy its id from `az acr show`.";
  return [{ key: "container_registry_id", value: id, message }];
}

/** Only a subnet of the user's own can have the service endpoint that reaches every region. */
async function mayReachAnyRegion(subnetId: string | undefined): Promise<boolean> {
  if (subnetId === undefined) return false;
  if (!(await canLookUp(subnetId))) return true;
  const {
    resourceGroup: resourceGroupName,
    name: virtualNetworkName,
    childName: subnetName,
  } = parseResourceId(subnetId);
  const subnet = await ifFound(getSubnet({ resourceGroupName, virtualNetworkName, subnetName }, viaAzure()));
  return subnet?.serviceEndpoints?.some(({ service }) => service === "Microsoft.Storage.Global") ?? true;
}

/** Azure would refuse to add the node subnet to the account's firewall, once the cluster has been built. */
async function regionFaults(id: string, { aks_azure_region: region, cluster_subnet_id }: Settings): Promise<Fault[]> {
  const { resourceGroup: resourceGroupName, name: accountName } = parseResourceId(id);
  const account = await ifFound(getStorageAccount({ resourceGroupName, accountName }, viaAzure()));
  // After a failover, `location` still names the region that was lost. A firewall also admits the paired region.
  const [home, ...others] = [account?.primaryLocation, account?.location, account?.secondaryLocation].filter(Boolean);
  if (home === undefined || [home, ...others].includes(region) || (await mayReachAnyRegion(cluster_subnet_id)))
    return [];
  const message = `The backups are in ${home}, and their firewall must admit the nodes in ${region}. Set aks_azure_region to ${home}, or give a cluster_subnet_id that has the service endpoint Microsoft.Storage.Global.`;
  return [{ key: "restore_from", value: id, message }];
}

export async function restoreSourceFaults(settings: Settings): Promise<Fault[]> {
  const { restore_from: id, components } = settings;
  if (id === undefined || !components.includes("hpcc") || !(await canLookUp(id))) return [];
  const read = (resourceGroupName: string, accountName: string): Promise<unknown> =>
    getBlobContainer({ resourceGroupName, accountName, containerName: REPOSITORY_CONTAINER }, viaAzure());
  if (!(await isMissing(id, read))) return regionFaults(id, settings);
  const message = `This subscription has no such account with a container named ${REPOSITORY_CONTAINER}. Give the other stack's output backup_account_id.`;
  return [{ key: "restore_from", value: id, message }];
}
