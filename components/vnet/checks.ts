import type { Capacity } from "../capacity";
import { addressAt, addressCount, contains, isPublic, overlaps } from "../util/cidr";
import { peakNodes } from "../capacity/cost";
import { nodeSubnetOf, usesInternalLoadBalancer } from "../chart/endpoints";
import type { Fault } from "../util/diagnostics";
import { parseResourceId } from "../util/resource-id";
import { DEFAULT_VNET_CIDR } from "./settings";
import type { Settings } from "../plan/features";
import { type Check, refuse } from "../settings/check";
import { hasQueryService } from "../capacity/topology";

const RESERVED_BY_AKS = ["169.254.0.0/16", "192.0.2.0/24", "172.30.0.0/16", "172.31.0.0/16"];
const UNUSABLE = ["0.0.0.0/8", "127.0.0.0/8", "168.63.129.16/32", "224.0.0.0/3"];
/** Azure keeps five addresses of a subnet; a private API and two load balancers may take three more. */
const ADDRESSES_NOT_FOR_NODES = 8;

type RangeKey = "vnet_cidr" | "service_cidr" | "pod_cidr";

function apart(key: RangeKey, other: RangeKey): Check {
  return (s) =>
    (other !== "vnet_cidr" || s.cluster_subnet_id === undefined) && overlaps(s[key], s[other])
      ? [
          {
            key,
            value: s[key],
            message: `It overlaps ${other} (${s[other]}). The network, service and pod ranges must be disjoint: move one.`,
          },
        ]
      : [];
}

function unreserved(key: RangeKey): Check {
  return (s) =>
    [...RESERVED_BY_AKS, ...UNUSABLE]
      .filter((reserved) => overlaps(s[key], reserved))
      .map((reserved) => ({
        key,
        value: s[key],
        message: `It overlaps ${reserved}, which Azure reserves. Choose another range.`,
      }));
}

function dnsServiceOutside({ cluster_dns_service_ip: address, service_cidr: range }: Settings): boolean {
  const taken = [addressAt(range, 0), addressAt(range, 1), addressAt(range, addressCount(range) - 1)];
  return address !== undefined && (!contains(range, address) || taken.includes(address));
}

function misnamedPrivateZone({ cluster_private_dns_zone_id: id, aks_azure_region: region }: Settings): boolean {
  return (
    id !== undefined &&
    !new RegExp(`^([a-z0-9-]{1,32}\\.)?privatelink\\.${region}\\.azmk8s\\.io$`, "i").test(parseResourceId(id).name)
  );
}

function longNetworkName({ cluster_subnet_id: id = "" }: Settings): boolean {
  const { resourceGroup, name, childName } = parseResourceId(id);
  return [resourceGroup, name, childName].some((part) => part.length > 63);
}

const routed = (s: Settings): boolean => s.cluster_outbound_type === "userDefinedRouting";
const ownNetwork = (s: Settings): boolean => s.cluster_subnet_id === undefined;
const egressIsTheirs = (s: Settings): boolean =>
  routed(s) || (s.cluster_outbound_type === "natGateway" && !ownNetwork(s));

export const NETWORK_CHECKS: readonly Check[] = [
  apart("service_cidr", "vnet_cidr"),
  apart("pod_cidr", "vnet_cidr"),
  apart("pod_cidr", "service_cidr"),
  ...(["vnet_cidr", "service_cidr", "pod_cidr"] as const).map(unreserved),
  refuse(
    "cluster_dns_service_ip",
    dnsServiceOutside,
    "Choose an address inside service_cidr, other than its first two and its last.",
  ),
  refuse(
    "vnet_cidr",
    (s) => !ownNetwork(s) && s.vnet_cidr !== DEFAULT_VNET_CIDR,
    "With cluster_subnet_id no network is made. Remove one of the two.",
  ),
  refuse(
    "cluster_subnet_id",
    longNetworkName,
    "With overlay networking, AKS takes group, network and subnet names of up to 63 characters. Use another subnet.",
  ),
  refuse(
    "cluster_private_dns_zone_id",
    (s) => s.cluster_private_dns_zone_id !== undefined && !s.cluster_private_cluster,
    "Only a private cluster uses it. Set cluster_private_cluster, or remove this.",
  ),
  refuse(
    "cluster_private_dns_zone_id",
    misnamedPrivateZone,
    "AKS needs a zone named privatelink.REGION.azmk8s.io for the cluster's region, or one label below it.",
  ),
  refuse(
    "cluster_outbound_type",
    (s) => routed(s) && !usesInternalLoadBalancer(s),
    "Replies from a public load balancer would leave through the firewall and be dropped. Set hpcc_internal_load_balancer to true.",
  ),
  refuse(
    "cluster_firewall_ip",
    (s) => routed(s) && ownNetwork(s) && s.cluster_firewall_ip === undefined,
    "userDefinedRouting needs the firewall's private address.",
  ),
  refuse(
    "cluster_firewall_ip",
    (s) => s.cluster_firewall_ip !== undefined && !(routed(s) && ownNetwork(s)),
    "It has an effect only with cluster_outbound_type userDefinedRouting, in a network that this stack makes. Remove it.",
  ),
  refuse(
    "cluster_firewall_ip",
    (s) => s.cluster_firewall_ip !== undefined && isPublic(`${s.cluster_firewall_ip}/32`),
    "A route's next hop is the firewall's private address.",
  ),
  refuse(
    "cluster_egress_ips",
    (s) => egressIsTheirs(s) && !s.cluster_private_cluster && s.cluster_egress_ips.length === 0,
    "The API allow-list would lock the nodes out. List the public addresses of the firewall or NAT gateway.",
  ),
  refuse(
    "cluster_egress_ips",
    (s) => s.cluster_private_cluster && s.cluster_egress_ips.length > 0,
    "A private cluster has no API allow-list to add them to. Remove it.",
  ),
  refuse(
    "hpcc_internal_ip",
    (s) => s.hpcc_internal_ip !== undefined && !usesInternalLoadBalancer(s),
    "Set hpcc_internal_load_balancer to true, or remove this.",
  ),
];

/** Azure keeps a subnet's first four addresses, and hands nodes the lowest free ones. */
export function takesNodeAddress(settings: Settings, subnet: string, nodes: number): boolean {
  const { hpcc_internal_ip: address } = settings;
  if (address === undefined || !contains(subnet, address)) return false;
  // The query service has the address before ECL Watch's.
  const lowest = addressAt(address, hasQueryService(settings) ? -1 : 0);
  return Array.from({ length: nodes }, (_, index) => addressAt(subnet, 4 + index)).includes(lowest);
}

/** Whether the node subnet, ours or the user's, holds the plan's nodes and HPCC's private addresses. */
export function subnetRoomFaults(settings: Settings, capacity: Capacity, subnet: string): Fault[] {
  const key = ownNetwork(settings) ? "vnet_cidr" : "cluster_subnet_id";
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

/** The limits that the number of nodes runs into. */
export function scaleChecks(capacity: Capacity): Check[] {
  const nodes = peakNodes(capacity);
  const peak = `an upgrade at the peak takes ${nodes}`;
  return [
    (s) => (ownNetwork(s) ? subnetRoomFaults(s, capacity, nodeSubnetOf(s.vnet_cidr)) : []),
    ({ pod_cidr }) =>
      nodes > addressCount(pod_cidr) / 256
        ? [
            {
              key: "pod_cidr",
              value: pod_cidr,
              message: `At a /24 each it holds ${addressCount(pod_cidr) / 256} nodes, and ${peak}. Use a larger range.`,
            },
          ]
        : [],
    refuse(
      "cluster_sku_tier",
      (s) => s.cluster_sku_tier === "Free" && nodes > 1000,
      `This tier runs 1,000 nodes, and ${peak}. Set it to Standard.`,
    ),
    refuse(
      "network_policy",
      (s) => s.network_policy === "azure" && nodes > 250,
      `This engine runs 250 nodes, and ${peak}. Use cilium.`,
    ),
    refuse(
      "aks_node_size",
      () => nodes > 5000,
      `AKS runs 5,000 nodes, and ${peak}. Choose larger nodes, or lower the pools' maximums.`,
    ),
  ];
}
