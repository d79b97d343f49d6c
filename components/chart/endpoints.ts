// Where ECL Watch and the query service listen, and who signs their certificates.
import { addressAt, addressCount, halves } from "../util/cidr";
import type { TlsIssuer } from "../features/certificates/settings";
import type { Settings } from "../plan/features";

export const PORTS = { eclwatch: 18010, queries: 8002 } as const;

export type EndpointKind = keyof typeof PORTS;

/** The chart's word for each. */
export const APPLICATIONS = { eclwatch: "eclwatch", queries: "eclqueries" } as const;
/** Where the pods behind ECL Watch's Service listen. */
export const ECLWATCH_POD_PORT = 8888;
/**
 * The chart's key for a certificate of one's own renders broken YAML. So that certificate goes into the one Secret that the
 * chart mounts for a wildcard, and the chart asks an issuer that does not exist, so cert-manager never replaces it.
 */
export const OWN_CERTIFICATE_SECRET = "public-wild-tls";
export const ABSENT_ISSUER = "none-own-certificate";

/** The Secret with an endpoint's certificate. The chart names the one that it has signed after the ESP. */
export function certificateSecret(kind: EndpointKind, esp: string, own: boolean): string {
  return own ? OWN_CERTIFICATE_SECRET : `${APPLICATIONS[kind]}-public-${esp}-tls`;
}

/** The first label of each host name. The chart names a certificate after its ESP, so these name the ESPs too. */
export function endpointNames(recordName: string): Record<EndpointKind, string> {
  return { eclwatch: recordName, queries: `${recordName}-queries` };
}

/** With tls_certificate, it signs only the authorities for internal TLS. */
export function tlsIssuer(settings: Settings): TlsIssuer {
  const canProveName = settings.aks_dns_zone_name !== undefined && settings.tls_certificate === undefined;
  return settings.tls_issuer ?? (canProveName ? "letsencrypt" : "selfsigned");
}

export function usesInternalLoadBalancer(settings: Settings): boolean {
  return settings.hpcc_internal_load_balancer ?? settings.cluster_private_cluster;
}

export function nodeSubnetOf(vnetCidr: string): string {
  return halves(vnetCidr)[0];
}

/** ECL Watch's private address. Azure hands nodes the lowest free ones, so the top of the subnet stays free. */
export function internalAddress(settings: Settings, nodeSubnet: string): string {
  return settings.hpcc_internal_ip ?? addressAt(nodeSubnet, addressCount(nodeSubnet) - 2);
}
