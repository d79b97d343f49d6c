import { local } from "@pulumi/command";
import type * as pulumi from "@pulumi/pulumi";
import { storedScript } from "../script";

type Admission = { readonly account: string } & Record<
  "resourceGroup" | "subscription" | "subnetId",
  pulumi.Input<string>
>;

/**
 * Opens the firewall of an account that was made elsewhere. Azure has no resource for one network rule, and importing
 * the account would let a destroy delete it.
 */
export function admitSubnet(name: string, admission: Admission, parent: pulumi.Resource): local.Command {
  const { account, resourceGroup, subscription, subnetId } = admission;
  const variables = { ACCOUNT: account, GROUP: resourceGroup, SUBNET: subnetId, SUBSCRIPTION: subscription };
  const steps = { create: "add", update: "keep", delete: "remove", triggers: [subnetId, resourceGroup] };
  const args = { ...storedScript("storage-firewall", variables), ...steps };
  return new local.Command(`${name}-admit-${account}`, args, { parent, deleteBeforeReplace: true });
}
