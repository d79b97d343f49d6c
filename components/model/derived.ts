// Values that follow from several settings.
import { addressAt, addressCount, EVERYWHERE, halves } from "./cidr";
import type { TlsIssuer } from "./settings/groups/certificates";
import type { Settings } from "./settings/schema";

export function tlsIssuer(settings: Settings): TlsIssuer {
  return settings.tls_issuer ?? (settings.aks_dns_zone_name === undefined ? "selfsigned" : "letsencrypt");
}

export function usesInternalLoadBalancer(settings: Settings): boolean {
  return settings.hpcc_internal_load_balancer ?? settings.cluster_private_cluster;
}

export function needsDeployerAddress(settings: Settings): boolean {
  const publicApi = settings.components.includes("aks") && !settings.cluster_private_cluster;
  const publicHpcc = settings.components.includes("hpcc") && !usesInternalLoadBalancer(settings);
  return settings.detect_admin_ip && (publicApi || publicHpcc);
}

export function generatesPassword(settings: Settings): boolean {
  return (
    !settings.authn_disabled && settings.authn_htpasswd === undefined && settings.authn_htpasswd_filename === undefined
  );
}

function rangeSet(ranges: readonly string[], deployerAddress?: string): string[] {
  return [...new Set([...ranges, ...(deployerAddress === undefined ? [] : [`${deployerAddress}/32`])])].sort();
}

/** Who may reach a public API server. */
export function apiAllowList(settings: Settings, deployerAddress?: string): string[] {
  const {
    aks_admin_ip_cidr_map: admins,
    infrastructure_pipeline_allowed_ip_ranges: pipelines,
    cluster_egress_ips: nodes,
  } = settings;
  return rangeSet([...Object.values(admins), ...pipelines, ...nodes], deployerAddress);
}

/** Who may reach ECL Watch and the query service. */
export function hpccAllowList(settings: Settings, deployerAddress?: string): string[] {
  const users = settings.hpcc_user_ip_cidr_list;
  if (users.includes(EVERYWHERE)) return [EVERYWHERE];
  // An internal load balancer never sees the administrators' public addresses.
  if (usesInternalLoadBalancer(settings)) return rangeSet(users);
  return rangeSet([...users, ...Object.values(settings.aks_admin_ip_cidr_map)], deployerAddress);
}

export function ownerTags(settings: Settings): Record<string, string> {
  const ours = {
    owner: settings.aks_admin_name,
    owner_email: settings.aks_admin_email,
    owner_username: settings.admin_username,
    application: "hpcc",
  };
  // Azure compares tag names without case, and refuses two that are the same.
  const overridden = Object.keys(settings.extra_tags).map((name) => name.toLowerCase());
  return {
    ...Object.fromEntries(Object.entries(ours).filter(([name]) => !overridden.includes(name))),
    ...settings.extra_tags,
  };
}

export function nodeSubnetOf(vnetCidr: string): string {
  return halves(vnetCidr)[0];
}

/** ECL Watch's private address. Azure hands nodes the lowest free ones, so the top of the subnet stays free. */
export function internalAddress(settings: Settings, nodeSubnet: string): string {
  return settings.hpcc_internal_ip ?? addressAt(nodeSubnet, addressCount(nodeSubnet) - 2);
}
