import type { Size } from "../nodes/pod-sizes";
import { type Check, refuse, warn } from "../settings/check";
import { type Feature, mapInput } from "../shared/feature";
import { deployedGroup } from "../state/stack-state";
import { addressAt, addressCount, contains, isPublic, overlaps } from "../util/cidr";
import { errorIf, warnings } from "../util/diagnostics";
import { parseResourceId } from "../util/resource-id";
import { checkSubnet } from "./azure-checks";
import { networkHoldings } from "./deployed";
import { newSubnetFaults, nodeLimitFaults, overlapFaults, type RangeKey } from "./node-limits";
import {
  DEFAULT_VNET_CIDR,
  internalAddress,
  NETWORK_SETTINGS,
  type NetworkSettings,
  nodeSubnetOf,
  usesInternalLoadBalancer,
} from "./settings";

const RESERVED_BY_AKS = ["169.254.0.0/16", "192.0.2.0/24", "172.30.0.0/16", "172.31.0.0/16"];
const UNUSABLE = ["0.0.0.0/8", "127.0.0.0/8", "168.63.129.16/32", "224.0.0.0/3"];

function apart(key: RangeKey, other: RangeKey): Check<NetworkSettings> {
  return (s) => {
    const message = `It overlaps ${other} (${s[other]}). The network, service and pod ranges must be disjoint: move one.`;
    return errorIf((other !== "vnet_cidr" || ownNetwork(s)) && overlaps(s[key], s[other]), key, message, s[key]);
  };
}

function unreserved(key: RangeKey): Check<NetworkSettings> {
  return (s) => overlapFaults(s, key, [...RESERVED_BY_AKS, ...UNUSABLE], "which Azure reserves");
}

function dnsServiceOutside({ cluster_dns_service_ip: address, service_cidr: range }: NetworkSettings): boolean {
  const taken = [addressAt(range, 0), addressAt(range, 1), addressAt(range, addressCount(range) - 1)];
  return address !== undefined && (!contains(range, address) || taken.includes(address));
}

function misnamedPrivateZone({ cluster_private_dns_zone_id: id, aks_azure_region: region }: NetworkSettings): boolean {
  const pattern = new RegExp(`^([a-z0-9-]{1,32}\\.)?privatelink\\.${region}\\.azmk8s\\.io$`, "i");
  return id !== undefined && !pattern.test(parseResourceId(id).name);
}

function longNetworkName({ cluster_subnet_id: id = "" }: NetworkSettings): boolean {
  const { resourceGroup, name, childName } = parseResourceId(id);
  return [resourceGroup, name, childName].some((part) => part.length > 63);
}

const routed = (s: NetworkSettings): boolean => s.cluster_outbound_type === "userDefinedRouting";
const ownNetwork = (s: NetworkSettings): boolean => s.cluster_subnet_id === undefined;
const egressIsTheirs = (s: NetworkSettings): boolean =>
  routed(s) || (s.cluster_outbound_type === "natGateway" && !ownNetwork(s));

/** Its CPU is within the allowance for AKS's own pods. */
const AZURE_POLICY_AGENT: Size = { milliCpu: 0, memoryMiB: 256 };

export const network = {
  title: "Network",
  settings: NETWORK_SETTINGS,
  checks: [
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
    warn((s) => s.network_policy === "azure" && "network_policy azure retires on 2028-09-30. Use cilium."),
  ],
  planChecks: [newSubnetFaults, nodeLimitFaults],
  azureChecks: { subnet: checkSubnet },
  // On a deployed stack this advice would delete the cluster, so it needs the state.
  editChecks: [
    (s, { state }) =>
      warnings(
        ownNetwork(s) &&
          (s.cluster_private_cluster || s.cluster_firewall_ip !== undefined) &&
          s.components.includes("aks") &&
          deployedGroup(state, "Vnet", "vnet") === undefined &&
          "A private API or a firewall must be reachable through the new network. Set components to vnet, run pulumi up and peer the network, then deploy the rest; or use cluster_subnet_id.",
      ),
  ],
  holdings: (s, { state }) => networkHoldings(s, state),
  nodePods: (s) => (s.network_policy === "azure" ? [AZURE_POLICY_AGENT] : []),
  releaseArgs({ settings, inputs, subnetCidr = nodeSubnetOf(settings.vnet_cidr) }) {
    if (!usesInternalLoadBalancer(settings)) return {};
    // The address is unknown for as long as the subnet is.
    return { internalAddress: mapInput(inputs.cluster_subnet_id ?? "", () => internalAddress(settings, subnetCidr)) };
  },
} satisfies Feature<NetworkSettings>;
