import { getStorageAccount } from "@pulumi/azure-native/storage/getStorageAccount";
import { local } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import { admitsSubnet } from "../../preflight/reader";
import { ignoreWhile } from "../inputs";
import { storedScript } from "../script";
import { ifFound } from "./read-back";

export interface SubnetUse {
  /**
   * No other cluster can be in the subnet, so its rule in another account's firewall goes as soon as this stack is done
   * with that account. Otherwise the rule stays for as long as any AKS cluster is in the subnet.
   * @default false
   */
  readonly exclusiveSubnet?: boolean;
}

type Admission = SubnetUse & { readonly account: string } & Record<
    "resourceGroup" | "subscription" | "subnetId",
    pulumi.Input<string>
  >;

/**
 * Opens the firewall of an account that was made elsewhere, and opens it again in any update that finds it closed. Azure
 * has no resource for one network rule, and importing the account would let a destroy delete it.
 */
export function admitSubnet(name: string, admission: Admission, parent: pulumi.Resource): local.Command {
  const { account, resourceGroup, subscription, subnetId, exclusiveSubnet = false } = admission;
  const variables = { ACCOUNT: account, GROUP: resourceGroup, SUBNET: subnetId, SUBSCRIPTION: subscription };
  const script = storedScript("storage-firewall", { ...variables, EXCLUSIVE: String(exclusiveSubnet) });
  const isOpen = pulumi.all([resourceGroup, subnetId]).apply(async ([resourceGroupName, id]) => {
    const live = await ifFound(getStorageAccount({ resourceGroupName, accountName: account }, { parent }));
    return admitsSubnet(live ?? {}, id);
  });
  // The time makes the step differ from the last one, so that it runs. It is ignored while the rule is there.
  const steps = { create: "add", update: `add ${Date.now()}`, delete: "remove", triggers: [subnetId, resourceGroup] };
  const opts = { parent, deleteBeforeReplace: true, transforms: [ignoreWhile(isOpen, ["update"])] };
  return new local.Command(`${name}-admit-${account}`, { ...script, ...steps }, opts);
}
