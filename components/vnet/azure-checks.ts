import type { Capacity } from "../capacity";
import { overlaps } from "../util/cidr";
import type { Fault } from "../util/diagnostics";
import type { Settings } from "../plan/features";
import { subnetRoomFaults } from "./checks";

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

/** The properties that the provider and Azure's own API both give. */
interface NetworkProperties {
  readonly location?: string;
  readonly addressSpace?: { readonly addressPrefixes?: readonly string[] };
}

interface SubnetProperties {
  readonly addressPrefix?: string;
  readonly addressPrefixes?: readonly string[];
  readonly serviceEndpoints?: readonly { readonly service?: string }[];
  readonly delegations?: readonly unknown[];
  readonly routeTable?: { readonly id?: string };
  readonly natGateway?: { readonly id?: string };
}

export function subnetFacts(network: NetworkProperties, subnet: SubnetProperties): ExistingSubnet {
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

export function existingSubnetFaults(settings: Settings, capacity: Capacity, subnet: ExistingSubnet): Fault[] {
  const outbound = settings.cluster_outbound_type;
  const problems = [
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
  ];
  const clashes = (["service_cidr", "pod_cidr"] as const).flatMap((key) =>
    subnet.networkRanges
      .filter((range) => overlaps(range, settings[key]))
      .map((range) => ({
        key,
        value: settings[key],
        message: `It overlaps ${range}, in the network of cluster_subnet_id. Choose another range.`,
      })),
  );
  return [
    ...problems.filter((message) => message !== false).map((message) => ({ key: "cluster_subnet_id", message })),
    ...clashes,
    ...subnetRoomFaults(settings, capacity, subnet.cidr),
  ];
}
