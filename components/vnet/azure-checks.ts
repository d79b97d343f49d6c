import type { Capacity } from "../nodes/capacity";
import { type AzureReader, orPassed, subscriptionErrors } from "../preflight/reader";
import type { AzureCheck } from "../shared/feature";
import { errorsIn, type Fault } from "../util/diagnostics";
import { networkOfSubnet, parseResourceId } from "../util/resource-id";
import { overlapFaults, subnetRoomFaults } from "./node-limits";
import type { NetworkSettings } from "./settings";

/** What Azure says about the subnet that `cluster_subnet_id` names. */
export interface ExistingSubnet {
  readonly cidr: string;
  readonly networkRanges: readonly string[];
  readonly region: string;
  readonly hasStorageEndpoint: boolean;
  readonly isDelegated: boolean;
  readonly routeTableId?: string;
  readonly natGatewayId?: string;
}

/** Undefined if Azure has no such subnet. */
export async function readSubnet(azure: AzureReader, id: string): Promise<ExistingSubnet | undefined> {
  const [network, subnet] = await Promise.all([azure.get("network", networkOfSubnet(id)), azure.get("subnet", id)]);
  if (network === undefined || subnet === undefined) return undefined;
  const isIpv4 = (range: string): boolean => !range.includes(":");
  return {
    cidr: String(subnet.addressPrefix ?? subnet.addressPrefixes?.find(isIpv4)),
    networkRanges: (network.addressSpace?.addressPrefixes ?? []).filter(isIpv4),
    region: String(network.location),
    hasStorageEndpoint: (subnet.serviceEndpoints ?? []).some(({ service }) => service?.startsWith("Microsoft.Storage")),
    isDelegated: (subnet.delegations ?? []).length > 0,
    routeTableId: subnet.routeTable?.id,
    natGatewayId: subnet.natGateway?.id,
  };
}

export function existingSubnetFaults(
  settings: NetworkSettings,
  capacity: Capacity | undefined,
  subnet: ExistingSubnet,
): Fault[] {
  const outbound = settings.cluster_outbound_type;
  const problems = errorsIn(
    "cluster_subnet_id",
    subnet.region !== settings.aks_azure_region && `Its network is in ${subnet.region}. Set aks_azure_region to match.`,
    !subnet.hasStorageEndpoint &&
      "It has no Microsoft.Storage service endpoint, so the storage firewall cannot admit it. Add one.",
    subnet.isDelegated && "It is delegated to another service, so it cannot hold nodes. Use another subnet.",
    outbound === "userDefinedRouting" &&
      subnet.routeTableId === undefined &&
      "userDefinedRouting needs a route table on it. Attach one.",
    outbound === "natGateway" &&
      subnet.natGatewayId === undefined &&
      "cluster_outbound_type natGateway needs a NAT gateway on it. Attach one.",
  );
  const clashes = (["service_cidr", "pod_cidr"] as const).flatMap((key) =>
    overlapFaults(settings, key, subnet.networkRanges, "in the network of cluster_subnet_id"),
  );
  return [...problems, ...clashes, ...(capacity ? subnetRoomFaults(settings, capacity, subnet.cidr) : [])];
}

export const checkSubnet: AzureCheck<NetworkSettings> = async (settings, { azure, capacity }) => {
  const id = settings.cluster_subnet_id;
  if (id === undefined) return [];
  const elsewhere = await subscriptionErrors(azure, "cluster_subnet_id", id);
  if (elsewhere.length > 0) return elsewhere;
  const subnet = await readSubnet(azure, id);
  const missing = "This subscription has no such subnet. Copy its id from `az network vnet subnet show`.";
  const faults = subnet ? existingSubnetFaults(settings, capacity, subnet) : errorsIn("cluster_subnet_id", missing);
  return orPassed(faults, `The subnet ${parseResourceId(id).childName} can hold the nodes.`);
};
