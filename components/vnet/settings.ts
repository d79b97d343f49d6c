// The network's settings, and where they put the nodes and HPCC's private addresses.
import type { CapacitySettings } from "../capacity/engine-settings";
import { address, cidrOfSize, cidrs, label, placeholderId, privateDnsZoneId, subnetId } from "../settings/azure-kinds";
import { defaulted, optional, type ValuesOf } from "../settings/define";
import { listOf, oneOf, yesOrNo } from "../settings/kinds";
import { addressAt, addressCount, halves } from "../util/cidr";

export const DEFAULT_NETWORK_POLICY = "cilium";
export const DEFAULT_OUTBOUND = "loadBalancer";

export const DEFAULT_VNET_CIDR = "10.1.0.0/21";
export const DEFAULT_SERVICE_CIDR = "172.20.0.0/16";
export const DEFAULT_POD_CIDR = "10.244.0.0/14";

export const NETWORK_SETTINGS = {
  vnet_cidr: defaulted(cidrOfSize(8, 26), DEFAULT_VNET_CIDR, "The network's range. Nodes take its first half.", {
    effect: "rebuilds the cluster",
  }),
  service_cidr: defaulted(cidrOfSize(13, 24), DEFAULT_SERVICE_CIDR, "The range of Kubernetes Services.", {
    effect: "rebuilds the cluster",
  }),
  pod_cidr: defaulted(cidrOfSize(8, 22), DEFAULT_POD_CIDR, "The range of pods. Each node takes a /24 of it.", {
    effect: "rebuilds the cluster",
    secrecy: "allowed",
  }),
  cluster_dns_service_ip: optional(
    address,
    "the tenth address of `service_cidr`",
    "The address of the cluster's DNS service.",
    { effect: "rebuilds the cluster", secrecy: "allowed" },
  ),
  network_policy: defaulted(
    oneOf(["cilium", "calico", "azure"]),
    DEFAULT_NETWORK_POLICY,
    "The engine that enforces network policies.",
    { effect: "rebuilds the cluster" },
  ),
  cluster_subnet_id: optional(subnetId, "a new network", "Put the nodes in this subnet, and make no network.", {
    effect: "refused",
    placeholder: placeholderId("Network/virtualNetworks/unknown/subnets"),
  }),
  cluster_private_cluster: defaulted(yesOrNo, false, "Give the Kubernetes API a private address only.", {
    effect: "rebuilds the cluster",
  }),
  cluster_private_dns_zone_id: optional(
    privateDnsZoneId,
    "a zone that AKS makes",
    "Your own zone for a private cluster's API.",
    { effect: "rebuilds the cluster", placeholder: placeholderId("Network/privateDnsZones") },
  ),
  cluster_api_host_name: optional(label(50), "the cluster's name", "The start of the API server's host name.", {
    effect: "rebuilds the cluster",
  }),
  cluster_outbound_type: defaulted(
    oneOf(["loadBalancer", "natGateway", "userDefinedRouting"], {
      userAssignedNATGateway: "natGateway",
      nat: "natGateway",
      firewall: "userDefinedRouting",
    }),
    DEFAULT_OUTBOUND,
    "How nodes reach the internet.",
    { effect: "rebuilds the cluster" },
  ),
  cluster_firewall_ip: optional(
    address,
    "none",
    "The firewall's private address, for `userDefinedRouting` in a new network.",
    { secrecy: "allowed", placeholder: "10.0.0.0" },
  ),
  cluster_egress_ips: defaulted(
    cidrs(50),
    [],
    "The public addresses of your own firewall or NAT gateway. Nodes reach a public API server from them.",
    { secrecy: "allowed" },
  ),
  hpcc_internal_load_balancer: optional(
    yesOrNo,
    "as `cluster_private_cluster`",
    "Give ECL Watch and the query service private addresses only.",
    { effect: "restarts pods" },
  ),
  hpcc_internal_ip: optional(
    address,
    "the node subnet's last",
    "ECL Watch's private address. The query service takes the one before it.",
    { effect: "restarts pods" },
  ),
  infrastructure_pipeline_subnet_ids: defaulted(
    listOf(subnetId, 100),
    [],
    "More subnets that may reach the storage accounts.",
    { secrecy: "allowed" },
  ),
  infrastructure_pipeline_allowed_ip_ranges: defaulted(
    cidrs(100),
    [],
    "Public ranges that may reach the storage accounts and a public Kubernetes API.",
    { secrecy: "allowed" },
  ),
};

export type NetworkSettings = CapacitySettings & ValuesOf<typeof NETWORK_SETTINGS>;

export function usesInternalLoadBalancer(settings: NetworkSettings): boolean {
  return settings.hpcc_internal_load_balancer ?? settings.cluster_private_cluster;
}

export function nodeSubnetOf(vnetCidr: string): string {
  return halves(vnetCidr)[0];
}

/** ECL Watch's private address. Azure hands nodes the lowest free ones, so the top of the subnet stays free. */
export function internalAddress(settings: NetworkSettings, nodeSubnet: string): string {
  return settings.hpcc_internal_ip ?? addressAt(nodeSubnet, addressCount(nodeSubnet) - 2);
}
