// Whether the network's ranges hold the plan's nodes and HPCC's private addresses.
import { peakNodes } from "../capacity/cost";
import { hasQueryService } from "../capacity/topology";
import type { Capacity } from "../nodes/capacity";
import type { Planned } from "../shared/feature";
import { addressAt, addressCount, contains, overlaps } from "../util/cidr";
import { asWarnings, type Diagnostic, errorIf, type Fault, warnings } from "../util/diagnostics";
import { sumOf } from "../util/values";
import { type NetworkSettings, nodeSubnetOf } from "./settings";

export type RangeKey = "vnet_cidr" | "service_cidr" | "pod_cidr";

export function overlapFaults(s: NetworkSettings, key: RangeKey, ranges: readonly string[], whose: string): Fault[] {
  return ranges.flatMap((range) =>
    errorIf(overlaps(s[key], range), key, `It overlaps ${range}, ${whose}. Choose another range.`, s[key]),
  );
}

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
  const tooSmall = `The node subnet ${subnet} holds ${room} nodes, and an upgrade at the peak takes ${nodes}. Use a larger one.`;
  const address = settings.hpcc_internal_ip;
  const reserved = [0, 1, 2, 3, 4, addressCount(subnet) - 1].map((offset) => addressAt(subnet, offset));
  const isOutside = address !== undefined && (!contains(subnet, address) || reserved.includes(address));
  const idleNodes = sumOf(capacity.pools, ({ minCount }) => minCount);
  const badAddress = isOutside
    ? `Choose an address in the node subnet ${subnet}, other than its first five and its last.`
    : `The first nodes take the lowest addresses of ${subnet}, before HPCC is installed. Choose one near the top.`;
  return [
    ...errorIf(nodes > room, key, tooSmall, settings[key]),
    ...errorIf(isOutside || takesNodeAddress(settings, subnet, idleNodes), "hpcc_internal_ip", badAddress, address),
  ];
}

export function nodeLimitFaults(s: NetworkSettings, { capacity }: Planned): Diagnostic[] {
  const nodes = peakNodes(capacity);
  const limit = (most: number, key: keyof NetworkSettings, what: string, remedy: string): Fault[] =>
    errorIf(nodes > most, key, `${what} nodes, and an upgrade at the peak takes ${nodes}. ${remedy}`, s[key]);
  const podRoom = addressCount(s.pod_cidr) / 256;
  const forPods = limit(
    podRoom,
    "pod_cidr",
    `At a /24 each it holds ${podRoom}`,
    "Lower aks_max_node_count, or use a larger range.",
  );
  // A new range rebuilds the cluster. That is too much to ask where only an upgrade at the very peak would have to wait.
  const holdsPeak = sumOf(capacity.pools, ({ maxCount }) => maxCount) <= podRoom;
  return [
    ...(holdsPeak ? asWarnings(forPods) : forPods),
    ...limit(s.network_policy === "azure" ? 250 : Infinity, "network_policy", "This engine runs 250", "Use cilium."),
    ...limit(5000, "aks_node_size", "AKS runs 5,000", "Choose larger nodes, or lower the pools' maximums."),
  ];
}

export function newSubnetFaults(settings: NetworkSettings, { capacity }: Planned): Diagnostic[] {
  if (settings.cluster_subnet_id !== undefined) return [];
  const subnet = nodeSubnetOf(settings.vnet_cidr);
  const mayBeTaken =
    takesNodeAddress(settings, subnet, peakNodes(capacity)) &&
    "hpcc_internal_ip: Nodes take the subnet's lowest addresses, so one may hold this when HPCC needs it. Choose one near the top.";
  return [...subnetRoomFaults(settings, capacity, subnet), ...warnings(mayBeTaken)];
}
