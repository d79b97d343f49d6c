import * as pulumi from "@pulumi/pulumi";
import { accountOf } from "./existing-accounts";
import { devices } from "../chart/planes";
import { parseResourceId } from "../util/resource-id";
import { admitSubnet } from "../shared/azure/admit-subnet";
import type { Volume } from "../shared/contracts";
import { accountKey } from "./account-key";

/** Accounts in the standard layout, in the node subnet's subscription. */
export interface ExistingAccounts<Text = pulumi.Input<string>> {
  /** The group that holds them all. */
  readonly resourceGroupName: Text;
  /** The account with the share `dali`. */
  readonly daliAccount: string;
  /**
   * What that share speaks.
   * @default "nfs"
   */
  readonly daliProtocol?: "nfs" | "smb";
  /** The account with the containers `dll`, `sasha`, `debug` and `mydropzone`. */
  readonly servicesAccount: string;
  /** Each with a container `data`, in the order that the data was striped. */
  readonly dataAccounts: readonly string[];
}

export function attachExisting(
  name: string,
  parent: pulumi.Resource,
  existing: ExistingAccounts,
  subnetId: pulumi.Input<string>,
): Volume[] {
  const { resourceGroupName } = existing;
  const opened = new Map<string, pulumi.Output<string>>();
  const open = (account: string): pulumi.Output<string> => {
    const subscription = pulumi.output(subnetId).apply((id) => parseResourceId(id).subscription);
    const rule = admitSubnet(name, { account, resourceGroup: resourceGroupName, subscription, subnetId }, parent);
    return rule.id.apply(() => account);
  };
  return devices(existing.dataAccounts.length).map((device) => {
    const account = accountOf(existing, device);
    const accountName = opened.get(account) ?? open(account);
    opened.set(account, accountName);
    const volume = { device, resourceGroupName, accountName, name: device.plane.name, ours: false };
    if (device.plane.account !== "dali") return { ...volume, protocol: "blob-nfs" };
    if (existing.daliProtocol !== "smb") return { ...volume, protocol: "file-nfs" };
    return {
      ...volume,
      protocol: "file-smb",
      accountKey: accountKey({ resourceGroupName, accountName: account }, parent),
    };
  });
}
