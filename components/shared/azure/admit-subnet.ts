import { local } from "@pulumi/command";
import type * as pulumi from "@pulumi/pulumi";
import { storedScript } from "../script";

export interface Admission {
  readonly account: string;
  readonly resourceGroup: pulumi.Input<string>;
  readonly subscription: pulumi.Input<string>;
  readonly subnetId: pulumi.Input<string>;
}

/**
 * Opens the firewall of an account that was made elsewhere. Azure has no resource for one network rule, and importing
 * the account would let a destroy delete it.
 */
export function admitSubnet(
  name: string,
  { account, resourceGroup, subscription, subnetId }: Admission,
  parent: pulumi.Resource,
): local.Command {
  return new local.Command(
    `${name}-admit-${account}`,
    {
      ...storedScript("storage-firewall", {
        ACCOUNT: account,
        GROUP: resourceGroup,
        SUBNET: subnetId,
        SUBSCRIPTION: subscription,
      }),
      create: "add",
      update: "keep",
      delete: "remove",
      triggers: [subnetId, resourceGroup],
    },
    { parent, deleteBeforeReplace: true },
  );
}
