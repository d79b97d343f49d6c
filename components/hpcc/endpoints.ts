// The addresses and host names of ECL Watch and the query service.
import { RecordSet } from "@pulumi/azure-native/dns/recordSet";
import type { PublicIPAddress } from "@pulumi/azure-native/network";
import { local } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import {
  type Endpoint,
  endpointDomain,
  type EndpointKind,
  endpointNames,
  type Endpoints,
  PORTS,
  privateAnnotations,
  privateIp,
  publicAnnotations,
  publicStems,
} from "../chart/endpoints";
import { createPublicAddress } from "../shared/azure/public-address";
import { whenKnown } from "../shared/inputs";
import { clusterVariables, storedScript } from "../shared/script";
import type { ReleaseContext } from "./args";

type Text = pulumi.Input<string>;

export interface OpenEndpoints {
  /** What follows an endpoint's name in its certificate. */
  readonly domain: Text;
  readonly services: Endpoints<Text>;
  readonly urls: { readonly eclwatch: pulumi.Output<string>; readonly queries?: pulumi.Output<string> };
  readonly resources: readonly pulumi.Resource[];
  readonly addresses: readonly PublicIPAddress[];
  readonly records: readonly RecordSet[];
}

interface Address {
  readonly resource?: PublicIPAddress;
  readonly ip: Text;
  /** Azure's own host name for it, up to the first dot. */
  readonly label?: Text;
  readonly annotations: Endpoint<Text>["annotations"];
  readonly resources: readonly pulumi.Resource[];
}

export function createEndpoints(context: ReleaseContext): OpenEndpoints {
  const { name, parent, args } = context;
  const { roxies = [], dnsZone, internalAddress, recordName = "eclwatch" } = args;
  const domain = whenKnown({ zone: dnsZone?.name, location: args.cluster.location }, ({ zone, location }) =>
    endpointDomain(zone, location, internalAddress !== undefined),
  );
  const addresses: PublicIPAddress[] = [];
  const records: RecordSet[] = [];

  const open = (kind: EndpointKind): Endpoint<Text> & Pick<Address, "resources"> & { url: pulumi.Output<string> } => {
    const { resource, ip, label, annotations, resources } =
      internalAddress === undefined ? publicAddress(context, kind, recordName) : privateAddress(internalAddress, kind);
    if (resource) addresses.push(resource);
    const record = whenKnown(recordName, (first) => endpointNames(first)[kind]);
    if (dnsZone) {
      const inZone = { resourceGroupName: dnsZone.resourceGroupName, zoneName: dnsZone.name };
      records.push(
        new RecordSet(
          `${name}-${kind}-record`,
          { ...inZone, relativeRecordSetName: record, recordType: "A", ttl: 300, aRecords: [{ ipv4Address: ip }] },
          { parent },
        ),
      );
    }
    const hostLabel = dnsZone ? record : label;
    const host = hostLabel === undefined ? ip : pulumi.interpolate`${hostLabel}.${domain}`;
    const url = pulumi.interpolate`${args.tlsIssuer === undefined ? "http" : "https"}://${host}:${PORTS[kind]}`;
    return { name: hostLabel ?? record, annotations, resources, url };
  };

  const eclwatch = open("eclwatch");
  const queries = roxies.length > 0 ? open("queries") : undefined;
  return {
    domain,
    addresses,
    records,
    services: { eclwatch, queries },
    urls: { eclwatch: eclwatch.url, queries: queries?.url },
    resources: [...eclwatch.resources, ...(queries?.resources ?? [])],
  };
}

function privateAddress(eclwatchAddress: Text, kind: EndpointKind): Address {
  const ip = whenKnown(eclwatchAddress, (known) => privateIp(kind, known));
  return { ip, annotations: privateAnnotations(ip), resources: [] };
}

function publicAddress(
  { name, parent, suffix, namespaceName, args }: ReleaseContext,
  kind: EndpointKind,
  recordName: Text,
): Address {
  const { nodeResourceGroup, location, kubeconfig, resource: deletedWith } = args.cluster;
  const stems = pulumi.output(recordName).apply((known) => publicStems(kind, known));
  const label = pulumi.interpolate`${stems.label}${suffix}`;
  const { resource, address } = createPublicAddress(
    `${name}-${kind}-address`,
    {
      resourceGroupName: nodeResourceGroup,
      location,
      tags: args.tags,
      publicIpAddressName: pulumi.interpolate`${stems.address}${suffix}`,
      dnsSettings: { domainNameLabel: label },
    },
    { parent, deletedWith },
  );
  const freed = new local.Command(
    `${name}-${kind}-address-use`,
    {
      ...storedScript(
        "await-address-free",
        clusterVariables(kubeconfig, { NAMESPACE: namespaceName, ADDRESS: resource.name }),
      ),
      delete: "wait until the address is free",
    },
    { parent, deletedWith },
  );
  const annotations = publicAnnotations<Text>(resource.name, nodeResourceGroup);
  return { resource, ip: address, label, annotations, resources: [freed] };
}
