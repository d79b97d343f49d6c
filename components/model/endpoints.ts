export const PORTS = { eclwatch: 18010, queries: 8002 } as const;

export type EndpointKind = keyof typeof PORTS;

/** The first label of each host name. The chart names a certificate after its ESP, so these name the ESPs too. */
export function endpointNames(recordName: string): Record<EndpointKind, string> {
  return { eclwatch: recordName, queries: `${recordName}-queries` };
}
