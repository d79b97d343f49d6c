import { EVERYWHERE } from "../../util/cidr";
import { usesInternalLoadBalancer } from "../../vnet/addresses";
import type { AccessSettings } from "./settings";

export function needsDeployerAddress(settings: AccessSettings): boolean {
  const publicApi = settings.components.includes("aks") && !settings.cluster_private_cluster;
  const publicHpcc = settings.components.includes("hpcc") && !usesInternalLoadBalancer(settings);
  return settings.detect_admin_ip && (publicApi || publicHpcc);
}

function rangeSet(ranges: readonly string[], deployerAddress?: string): string[] {
  return [...new Set([...ranges, ...(deployerAddress === undefined ? [] : [`${deployerAddress}/32`])])].sort();
}

/** Who may reach a public API server. */
export function apiAllowList(settings: AccessSettings, deployerAddress?: string): string[] {
  const {
    aks_admin_ip_cidr_map: admins,
    infrastructure_pipeline_allowed_ip_ranges: pipelines,
    cluster_egress_ips: nodes,
  } = settings;
  return rangeSet([...Object.values(admins), ...pipelines, ...nodes], deployerAddress);
}

/** Who may reach ECL Watch and the query service. */
export function hpccAllowList(settings: AccessSettings, deployerAddress?: string): string[] {
  const users = settings.hpcc_user_ip_cidr_list;
  if (users.includes(EVERYWHERE)) return [EVERYWHERE];
  // An internal load balancer never sees the administrators' public addresses.
  if (usesInternalLoadBalancer(settings)) return rangeSet(users);
  return rangeSet([...users, ...Object.values(settings.aks_admin_ip_cidr_map)], deployerAddress);
}
