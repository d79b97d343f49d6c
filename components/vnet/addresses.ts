// Where the nodes and HPCC's private addresses lie in the network.
import { addressAt, addressCount, halves } from "../util/cidr";
import type { NetworkSettings } from "./settings";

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
