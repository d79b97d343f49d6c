// The names and annotations that tie ECL Watch and the query service to their addresses.
import { addressAt } from "../util/cidr";
import { type EndpointKind, endpointNames } from "./endpoints";

export const AZURE_ANNOTATION = "service.beta.kubernetes.io/azure-";
export const ADDRESS_ANNOTATION = `${AZURE_ANNOTATION}pip-name`;
/** Leaves room for the suffix in the chart's longest volume name. */
const LABEL_STEM_LENGTH = 18;

/** What follows an endpoint's name in its certificate. */
export function endpointDomain(zone: string | undefined, location: string, internal: boolean): string {
  return zone ?? (internal ? "hpcc.internal" : `${location}.cloudapp.azure.com`);
}

/** A public address's name, and the first label of Azure's host name for it. The stack's suffix follows each. */
export function publicStems(kind: EndpointKind, recordName: string): { address: string; label: string } {
  const stem = recordName.slice(0, LABEL_STEM_LENGTH).replace(/-+$/, "");
  return { address: addressStem(kind), label: `${endpointNames(stem)[kind]}-` };
}

export function addressStem(kind: EndpointKind): string {
  return `hpcc-${kind}-`;
}

export function publicAnnotations<Text>(address: Text, resourceGroup: Text): Record<string, Text> {
  return { [ADDRESS_ANNOTATION]: address, [`${AZURE_ANNOTATION}load-balancer-resource-group`]: resourceGroup };
}

export function privateIp(kind: EndpointKind, eclwatchAddress: string): string {
  return addressAt(eclwatchAddress, kind === "eclwatch" ? 0 : -1);
}

export function privateAnnotations<Text>(ip: Text): Record<string, Text | string> {
  return { [`${AZURE_ANNOTATION}load-balancer-internal`]: "true", [`${AZURE_ANNOTATION}load-balancer-ipv4`]: ip };
}

export interface Endpoint<Text> {
  readonly name: Text;
  /** Annotations that tie its Service to its address. */
  readonly annotations: Readonly<Record<string, Text | string>>;
}

export type Endpoints<Text> = { readonly eclwatch: Endpoint<Text> } & Partial<Record<EndpointKind, Endpoint<Text>>>;

/** Outside a deployment, these stand for what only a deployment knows. The addresses are from the ranges kept for documentation. */
export const PLACEHOLDERS = {
  suffix: "xxxxxx",
  nodeResourceGroup: "node-resource-group",
  deployerAddress: "192.0.2.1",
  existingSubnet: "192.0.2.0/24",
} as const;
