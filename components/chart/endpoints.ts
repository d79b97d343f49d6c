// Where ECL Watch and the query service listen, and who signs their certificates.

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
