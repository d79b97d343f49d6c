import { NatGateway } from "@pulumi/azure-native/network/natGateway";
import * as pulumi from "@pulumi/pulumi";
import { createPublicAddress } from "../shared/azure/public-address";
import type { GroupContext } from "../shared/azure/resource-group";

export function createNatGateway({ name, parent, prefix, inGroup }: GroupContext): {
  gateway: NatGateway;
  address: pulumi.Output<string>;
} {
  const opts = { parent, protect: false };
  const { resource, address } = createPublicAddress(
    `${name}-nat-address`,
    { ...inGroup, publicIpAddressName: pulumi.interpolate`${prefix}-nat` },
    opts,
  );
  const gateway = new NatGateway(
    `${name}-nat`,
    {
      ...inGroup,
      natGatewayName: pulumi.interpolate`${prefix}-nat`,
      sku: { name: "Standard" },
      publicIpAddresses: [{ id: resource.id }],
    },
    opts,
  );
  return { gateway, address };
}
