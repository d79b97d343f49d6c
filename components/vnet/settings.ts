import { DEFAULT_NETWORK_POLICY, DEFAULT_OUTBOUND } from "../settings/defaults";
import { address, cidrOfSize, cidrs, label, privateDnsZoneId, subnetId } from "../settings/azure-kinds";
import { defaulted, optional } from "../settings/define";
import { listOf, oneOf, yesOrNo } from "../settings/kinds";

export const DEFAULT_VNET_CIDR = "10.1.0.0/21";
export const DEFAULT_SERVICE_CIDR = "172.20.0.0/16";
export const DEFAULT_POD_CIDR = "10.244.0.0/14";

export const network = {
  vnet_cidr: defaulted(cidrOfSize(8, 26), DEFAULT_VNET_CIDR, "The network's range. Nodes take its first half."),
  service_cidr: defaulted(cidrOfSize(13, 24), DEFAULT_SERVICE_CIDR, "The range of Kubernetes Services."),
  pod_cidr: defaulted(cidrOfSize(8, 22), DEFAULT_POD_CIDR, "The range of pods. Each node takes a /24 of it."),
  cluster_dns_service_ip: optional(
    address,
    "the tenth address of `service_cidr`",
    "The address of the cluster's DNS service.",
  ),
  network_policy: defaulted(
    oneOf(["cilium", "calico", "azure"]),
    DEFAULT_NETWORK_POLICY,
    "The engine that enforces network policies.",
  ),
  cluster_subnet_id: optional(subnetId, "a new network", "Put the nodes in this subnet, and make no network."),
  cluster_private_cluster: defaulted(yesOrNo, false, "Give the Kubernetes API a private address only."),
  cluster_private_dns_zone_id: optional(
    privateDnsZoneId,
    "a zone that AKS makes",
    "Your own zone for a private cluster's API.",
  ),
  cluster_api_host_name: optional(label(50), "the cluster's name", "The start of the API server's host name."),
  cluster_outbound_type: defaulted(
    oneOf(["loadBalancer", "natGateway", "userDefinedRouting"], {
      userAssignedNATGateway: "natGateway",
      nat: "natGateway",
      firewall: "userDefinedRouting",
    }),
    DEFAULT_OUTBOUND,
    "How nodes reach the internet.",
  ),
  cluster_firewall_ip: optional(
    address,
    "none",
    "The firewall's private address, for `userDefinedRouting` in a new network.",
  ),
  cluster_egress_ips: defaulted(
    cidrs(50),
    [],
    "The public addresses of your own firewall or NAT gateway. Nodes reach a public API server from them.",
  ),
  hpcc_internal_load_balancer: optional(
    yesOrNo,
    "as `cluster_private_cluster`",
    "Give ECL Watch and the query service private addresses only.",
  ),
  hpcc_internal_ip: optional(
    address,
    "the node subnet's last",
    "ECL Watch's private address. The query service takes the one before it.",
  ),
  infrastructure_pipeline_subnet_ids: defaulted(
    listOf(subnetId, 100),
    [],
    "More subnets that may reach the storage accounts.",
  ),
  infrastructure_pipeline_allowed_ip_ranges: defaulted(
    cidrs(100),
    [],
    "Public ranges that may reach the storage accounts and a public Kubernetes API.",
  ),
};
