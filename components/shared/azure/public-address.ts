import { getPublicIPAddress } from "@pulumi/azure-native/network/getPublicIPAddress";
import { PublicIPAddress, type PublicIPAddressArgs } from "@pulumi/azure-native/network/publicIPAddress";
import * as pulumi from "@pulumi/pulumi";
import type { Tags } from "../contracts";
import { whenListed } from "../inputs";
import { readBack } from "./read-back";

export interface PublicAddress {
  readonly resource: PublicIPAddress;
  readonly address: pulumi.Output<string>;
}

/** AKS treats an address with one of these tags as its own, and writes more tags on it. */
const AKS_OWNER_TAG = /^(k8s-azure-)?service$/i;

export function createPublicAddress(
  name: string,
  { tags, ...args }: Omit<PublicIPAddressArgs, "tags"> & { readonly tags?: Tags },
  opts: pulumi.CustomResourceOptions,
): PublicAddress {
  const ourTags =
    tags &&
    whenListed(tags, (all) => Object.fromEntries(Object.entries(all).filter(([key]) => !AKS_OWNER_TAG.test(key))));
  const resource = new PublicIPAddress(
    name,
    { ...args, tags: ourTags, sku: { name: "Standard" }, publicIPAllocationMethod: "Static" },
    // Azure records a NAT gateway on its address, and a refresh takes that for an input.
    pulumi.mergeOptions(opts, { ignoreChanges: ["natGateway"] }),
  );
  const address = readBack(resource, async (id) => {
    const names = { resourceGroupName: id.resourceGroup, publicIpAddressName: id.name };
    const { ipAddress } = await getPublicIPAddress(names, { parent: opts.parent });
    if (ipAddress === undefined) throw new Error(`Azure gave ${id.name} no address. Run pulumi up again.`);
    return ipAddress;
  });
  return { resource, address };
}
