import type { Capacity } from "../capacity";
import { overlaps } from "../cidr";
import type { Fault } from "../faults";
import type { Settings } from "../settings/schema";
import { subnetRoomFaults } from "./network";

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
