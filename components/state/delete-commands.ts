// The `az` command that deletes a resource of which the state has only the inputs.
import { kindOf, type Recorded } from "./checkpoint";

const inGroup = (path: string): string =>
  `az resource delete --ids /subscriptions/{subscription}/resourceGroups/{resourceGroupName}/providers/Microsoft.${path}`;
const NETWORK = inGroup("Network/virtualNetworks/{virtualNetworkName}");
const ACCOUNT = inGroup("Storage/storageAccounts/{accountName}");
const CLUSTER = inGroup("ContainerService/managedClusters/{resourceName}");
const ON_SCOPE = "--ids {scope}/providers/Microsoft.Authorization";

const DELETES: Partial<Record<string, string>> = {
  ResourceGroup: "az group delete --subscription {subscription} --name {resourceGroupName} --yes",
  VirtualNetwork: NETWORK,
  Subnet: `${NETWORK}/subnets/{subnetName}`,
  RouteTable: inGroup("Network/routeTables/{routeTableName}"),
  NatGateway: inGroup("Network/natGateways/{natGatewayName}"),
  PublicIPAddress: inGroup("Network/publicIPAddresses/{publicIpAddressName}"),
  StorageAccount: ACCOUNT,
  BlobContainer: `${ACCOUNT}/blobServices/default/containers/{containerName}`,
  FileShare: `${ACCOUNT}/fileServices/default/shares/{shareName}`,
  ManagedCluster: CLUSTER,
  AgentPool: `${CLUSTER}/agentPools/{agentPoolName}`,
  MaintenanceConfiguration: `${CLUSTER}/maintenanceConfigurations/{configName}`,
  UserAssignedIdentity: inGroup("ManagedIdentity/userAssignedIdentities/{resourceName}"),
  Deployment: inGroup("Resources/deployments/{deploymentName}"),
  RoleAssignment: `az role assignment delete ${ON_SCOPE}/roleAssignments/{roleAssignmentName}`,
  ManagementLockByScope: `az lock delete ${ON_SCOPE}/locks/{lockName}`,
};

/** Undefined for another kind of resource, or if a part of its name is secret. */
export function deleteCommand(orphan: Recorded, subscription: string): string | undefined {
  const parts: Record<string, unknown> = { ...orphan.inputs, subscription };
  const command = DELETES[kindOf(orphan)]?.replace(/\{(\w+)\}/g, (blank, key: string) =>
    typeof parts[key] === "string" ? parts[key] : blank,
  );
  return orphan.type.startsWith("azure-native:") && command?.includes("{") === false ? command : undefined;
}
