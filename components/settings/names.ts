// Names that have the right form, and that Azure or the chart still cannot take.
import { usesInternalLoadBalancer } from "../chart/endpoints";
import { isNew } from "../features/landing-zones/plan";
import type { Settings } from "../plan/features";
import { zonesOf } from "../capacity/topology";
import { type Check, refuse } from "./check";

/**
 * https://learn.microsoft.com/azure/azure-resource-manager/troubleshooting/error-reserved-resource-name. Its other words
 * are reserved only as a whole name, and ours end in a suffix.
 */
export const RESERVED_WORD = /microsoft|windows|^login/;
const RESERVED = "Azure refuses a public name that holds microsoft or windows, or starts with login";

/** The chart writes these names unquoted, and Helm reads YAML 1.1. */
export const NOT_TEXT_IN_YAML = /^(true|false|yes|no|y|n|on|off|null)$/;
export const NOT_TEXT = "The chart would read this word as true, false or null. Choose another name.";

/** The Services and Deployments that the chart and Kubernetes always have, as part of a pattern. */
export const CHART_NAMES =
  "dfuserver|eclscheduler|eclservices|hthor|mydali|myeclccserver|spray-service|kubernetes|sasha(-.*)?";

const hasPublicAddress = (s: Settings): boolean => s.components.includes("hpcc") && !usesInternalLoadBalancer(s);
const makesAccounts = (s: Settings): boolean =>
  s.backup !== undefined ||
  (s.components.includes("storage") && (s.existing_storage === undefined || zonesOf(s).some(isNew)));

export function isWithin(name: string, domain: string): boolean {
  return name === domain || name.endsWith(`.${domain}`);
}

/** CoreDNS gives a query to the longest domain that matches, and AKS serves the cluster's own names from the root. */
function forwardsClusterNames({ coredns_forward_zones: zones, hpcc_namespace: namespace }: Settings): boolean {
  const needed = [namespace, "default", "cert-manager"].map((name) => `${name}.svc.cluster.local`);
  return Object.keys(zones).some((domain) => needed.some((name) => isWithin(name, domain)));
}

export const NAME_CHECKS: readonly Check[] = [
  // An address takes the first 18 characters, and an account the first 10 letters and digits.
  refuse(
    "a_record_name",
    (s) => RESERVED_WORD.test(s.a_record_name.slice(0, 18)) && hasPublicAddress(s),
    `${RESERVED}, and this names the public address. Choose another.`,
  ),
  refuse(
    "name_prefix",
    (s) => RESERVED_WORD.test(s.name_prefix.replaceAll("-", "").slice(0, 10)) && makesAccounts(s),
    `${RESERVED}, and this names the storage accounts. Choose another.`,
  ),
  refuse("hpcc_namespace", (s) => NOT_TEXT_IN_YAML.test(s.hpcc_namespace), NOT_TEXT),
  refuse(
    "a_record_name",
    // With an Azure host name, a suffix follows it.
    (s) => NOT_TEXT_IN_YAML.test(s.a_record_name) && (s.aks_dns_zone_name !== undefined || usesInternalLoadBalancer(s)),
    NOT_TEXT,
  ),
  refuse(
    "coredns_forward_zones",
    forwardsClusterNames,
    "It would send the cluster's own names, under cluster.local, to your servers, and no pod would find another. Name your own domains only.",
  ),
];
