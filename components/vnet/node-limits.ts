// The limits that the number of nodes runs into.
import { peakNodes } from "../capacity/cost";
import { hasQueryService } from "../capacity/topology";
import type { Capacity } from "../nodes/capacity";
import { addressAt, addressCount, contains } from "../util/cidr";
import { type Diagnostic, errorIf, type Fault, warnings } from "../util/diagnostics";
import { nodeSubnetOf } from "./addresses";
import type { NetworkSettings } from "./settings";

/** Azure keeps five addresses of a subnet; a private API and two load balancers may take three more. */
const ADDRESSES_NOT_FOR_NODES = 8;

/** Azure keeps a subnet's first four addresses, and hands nodes the lowest free ones. */
function takesNodeAddress(settings: NetworkSettings, subnet: string, nodes: number): boolean {
  const { hpcc_internal_ip: address } = settings;
  if (address === undefined || !contains(subnet, address)) return false;
  // The query service has the address before ECL Watch's.
  const lowest = addressAt(address, hasQueryService(settings) ? -1 : 0);
  return Array.from({ length: nodes }, (_, index) => addressAt(subnet, 4 + index)).includes(lowest);
}

/** Whether the node subnet, ours or the user's, holds the plan's nodes and HPCC's private addresses. */
export function subnetRoomFaults(settings: NetworkSettings, capacity: Capacity, subnet: string): Fault[] {
  const key = settings.cluster_subnet_id === undefined ? "vnet_cidr" : "cluster_subnet_id";
  const nodes = peakNodes(capacity);
  const room = addressCount(subnet) - ADDRESSES_NOT_FOR_NODES;
  const faults: Fault[] = [];
  if (nodes > room) {
    faults.push({
      key,
      value: settings[key],
      message: `The node subnet ${subnet} holds ${room} nodes, and an upgrade at the peak takes ${nodes}. Use a larger one.`,
    });
  }
  const address = settings.hpcc_internal_ip;
  const reserved = [0, 1, 2, 3, 4, addressCount(subnet) - 1].map((offset) => addressAt(subnet, offset));
  if (address !== undefined && (!contains(subnet, address) || reserved.includes(address))) {
    faults.push({
      key: "hpcc_internal_ip",
      value: address,
      message: `Choose an address in the node subnet ${subnet}, other than its first five and its last.`,
    });
  } else if (
    takesNodeAddress(
      settings,
      subnet,
      capacity.pools.reduce((sum, { minCount }) => sum + minCount, 0),
    )
  ) {
    faults.push({
      key: "hpcc_internal_ip",
      value: address,
      message: `The first nodes take the lowest addresses of ${subnet}, before HPCC is installed. Choose one near the top.`,
    });
  }
  return faults;
}

export function nodeLimitFaults(settings: NetworkSettings, capacity: Capacity): Diagnostic[] {
  const nodes = peakNodes(capacity);
  const peak = `an upgrade at the peak takes ${nodes}`;
  const { pod_cidr: podRange, network_policy: policy, aks_node_size: size } = settings;
  const podRoom = addressCount(podRange) / 256;
  return [
    ...errorIf(
      nodes > podRoom,
      "pod_cidr",
      `At a /24 each it holds ${podRoom} nodes, and ${peak}. Use a larger range.`,
      podRange,
    ),
    ...errorIf(
      policy === "azure" && nodes > 250,
      "network_policy",
      `This engine runs 250 nodes, and ${peak}. Use cilium.`,
      policy,
    ),
    ...errorIf(
      nodes > 5000,
      "aks_node_size",
      `AKS runs 5,000 nodes, and ${peak}. Choose larger nodes, or lower the pools' maximums.`,
      size,
    ),
  ];
}

export function newSubnetFaults(settings: NetworkSettings, capacity: Capacity): Diagnostic[] {
  if (settings.cluster_subnet_id !== undefined) return [];
  const subnet = nodeSubnetOf(settings.vnet_cidr);
  return [
    ...subnetRoomFaults(settings, capacity, subnet),
    ...warnings(
      takesNodeAddress(settings, subnet, peakNodes(capacity)) &&
        "hpcc_internal_ip: Nodes take the subnet's lowest addresses, so one may hold this when HPCC needs it. Choose one near the top.",
    ),
  ];
}
