import { EVERYWHERE, isPublic } from "../../util/cidr";
import { apiAllowList, hpccAllowList } from "./allow-lists";
import { endpointNames, tlsIssuer, usesInternalLoadBalancer } from "../../chart/endpoints";
import type { Fault } from "../../util/diagnostics";
import type { Settings } from "../../plan/features";
import { type Check, refuse, together } from "../../settings/check";
import { hasQueryService } from "../../capacity/topology";
import { CHART_NAMES } from "../../settings/names";

const API_RANGE_LIMIT = 200;

export function publicOnly(key: string, range: string): Fault[] {
  if (isPublic(range)) return [];
  const message =
    range === EVERYWHERE
      ? "This would open it to everyone. List your own addresses; hpcc_user_ip_cidr_list can make ECL Watch alone public."
      : "Azure accepts only public addresses here, and this range holds private ones. Give the address that the network has on the internet.";
  return [{ key, value: range, message }];
}

function apiRangeCount(settings: Settings): Fault[] {
  const ownNatAddress = settings.cluster_outbound_type === "natGateway" && settings.cluster_subnet_id === undefined;
  const count = apiAllowList(settings).length + Number(settings.detect_admin_ip) + Number(ownNatAddress);
  if (settings.cluster_private_cluster || count <= API_RANGE_LIMIT) return [];
  const message = `The API allow-list would hold ${count} ranges, with the deployer's, the pipelines' and the egress addresses; AKS takes ${API_RANGE_LIMIT}. Merge some.`;
  return [{ key: "aks_admin_ip_cidr_map", message }];
}

const TAKEN_NAMES = new RegExp(`^(${CHART_NAMES}|(thor|roxie)(-.*)?)$`);

/** A certificate's common name holds 64 characters; the chart cuts a longer one short, and no authority signs that. */
function certificateNameTooLong(settings: Settings): boolean {
  const names = endpointNames(settings.a_record_name);
  const longest = hasQueryService(settings) ? names.queries : names.eclwatch;
  return tlsIssuer(settings) !== "selfsigned" && `${longest}.${settings.aks_dns_zone_name ?? ""}`.length > 64;
}

export const ACCESS_CHECKS: readonly Check[] = [
  (s) =>
    Object.entries(s.aks_admin_ip_cidr_map).flatMap(([name, range]) =>
      publicOnly(`aks_admin_ip_cidr_map.${name}`, range),
    ),
  (s) =>
    s.infrastructure_pipeline_allowed_ip_ranges.flatMap((range) =>
      publicOnly("infrastructure_pipeline_allowed_ip_ranges", range),
    ),
  (s) => s.cluster_egress_ips.flatMap((range) => publicOnly("cluster_egress_ips", range)),
  apiRangeCount,
  refuse(
    "aks_admin_ip_cidr_map",
    (s) => s.cluster_private_cluster && Object.keys(s.aks_admin_ip_cidr_map).length > 0,
    "Azure refuses an API allow-list on a private cluster (cluster_private_cluster). Remove it, and list ECL Watch's users in hpcc_user_ip_cidr_list.",
  ),
  refuse(
    "detect_admin_ip",
    (s) =>
      !s.detect_admin_ip &&
      !s.cluster_private_cluster &&
      Object.keys(s.aks_admin_ip_cidr_map).length + s.infrastructure_pipeline_allowed_ip_ranges.length === 0,
    "Nobody could reach the Kubernetes API. Put this machine's public address in aks_admin_ip_cidr_map.",
  ),
  refuse(
    "hpcc_user_ip_cidr_list",
    (s) =>
      s.components.includes("hpcc") &&
      hpccAllowList(s).length === 0 &&
      (usesInternalLoadBalancer(s) || !s.detect_admin_ip),
    "Nobody could reach ECL Watch. List the ranges that its users come from: private ones, if the load balancer is internal.",
  ),
  ...together("aks_dns_zone_name", "aks_dns_zone_resource_group_name"),
  refuse(
    "a_record_name",
    (s) => TAKEN_NAMES.test(s.a_record_name),
    "One of HPCC's own components has this name. Choose another.",
  ),
  refuse(
    "a_record_name",
    certificateNameTooLong,
    "With the zone, a host name would pass the 64 characters that a certificate holds. Choose a shorter name.",
  ),
  refuse(
    "tls_issuer",
    (s) => tlsIssuer(s) !== "selfsigned" && s.aks_dns_zone_name === undefined,
    "This issuer proves a name through DNS. Set aks_dns_zone_name and aks_dns_zone_resource_group_name, or use selfsigned.",
  ),
  ...(["zerossl_eab_key_id", "zerossl_eab_hmac_key"] as const).flatMap((key) => [
    refuse(
      key,
      (s) => s.tls_issuer === "zerossl" && s[key] === undefined,
      "tls_issuer zerossl requires it. ZeroSSL's developer page makes one.",
    ),
    refuse(
      key,
      (s) => s.tls_issuer !== "zerossl" && s[key] !== undefined,
      "It has no effect unless tls_issuer is zerossl. Set that, or remove this.",
    ),
  ]),
];
