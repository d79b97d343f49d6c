// What every storage account of ours has: a name, a closed firewall, soft delete and, if it is to last, a lock.
import type { types } from "@pulumi/azure-native";
import { ManagementLockByScope } from "@pulumi/azure-native/authorization/managementLockByScope";
import { BlobServiceProperties } from "@pulumi/azure-native/storage/blobServiceProperties";
import { listStorageAccountKeys } from "@pulumi/azure-native/storage/listStorageAccountKeys";
import { StorageAccount, type StorageAccountArgs } from "@pulumi/azure-native/storage/storageAccount";
import * as pulumi from "@pulumi/pulumi";
import type { GroupContext } from "../shared/azure/resource-group";
import { type InputList, whenKnown, whenListed } from "../shared/inputs";
import { failRun } from "../shared/run";
import { addressAt, addressCount, prefixLength } from "../util/cidr";

/** Azure allows 24 letters and digits. */
export function accountNameFor({ prefix, suffix }: GroupContext, purpose: string): pulumi.Output<string> {
  return pulumi.interpolate`${whenKnown(prefix, (text) => text.replaceAll("-", "").slice(0, 10))}${purpose}${suffix}`;
}

export type AccountKind = Omit<StorageAccountArgs, "resourceGroupName">;

export function closedAccount(
  context: GroupContext,
  label: string,
  args: AccountKind,
  admitted: FirewallOptions,
): StorageAccount {
  const { name, parent, inGroup } = context;
  const closed = { minimumTlsVersion: "TLS1_2", allowBlobPublicAccess: false, allowCrossTenantReplication: false };
  // As an argument, the SDK would hide the whole firewall from a preview and its policies while the subnet's id is unknown.
  const addFirewall: pulumi.ResourceTransformation = ({ props, opts }) => ({
    props: { ...props, networkRuleSet: firewall(admitted) },
    opts,
  });
  return new StorageAccount(
    `${name}-${label}`,
    { ...inGroup, ...args, ...closed },
    { parent, transformations: [addFirewall] },
  );
}

export function keepDeletedBlobs(
  { name, parent, group }: GroupContext,
  label: string,
  account: StorageAccount,
  days: number,
): pulumi.Resource {
  const place = { resourceGroupName: group.name, accountName: account.name, blobServicesName: "default" };
  const policies = {
    deleteRetentionPolicy: { enabled: true, days },
    containerDeleteRetentionPolicy: { enabled: true, days },
  };
  return new BlobServiceProperties(`${name}-${label}-blobs`, { ...place, ...policies }, { parent });
}

/** The lock stops a delete from the portal too. It also blocks the deletion of the children, so it depends on them. */
export function lockAccount(
  { name, parent }: GroupContext,
  label: string,
  { account, children }: { account: StorageAccount; children: readonly pulumi.Resource[] },
  why: { lockName: string; notes: string },
  protect?: false,
): ManagementLockByScope {
  const args = { scope: account.id, level: "CanNotDelete", ...why };
  return new ManagementLockByScope(`${name}-${label}-lock`, args, { parent, protect, dependsOn: [...children] });
}

export interface FirewallOptions {
  /** The node subnet. It needs the Microsoft.Storage service endpoint. */
  readonly subnetId: pulumi.Input<string>;
  /** More subnets that may reach the accounts. */
  readonly allowedSubnetIds?: InputList<string>;
  /** Public ranges that may reach the accounts. */
  readonly allowedRanges?: InputList<string>;
}

/** NFS has no login, so the firewall is all that guards the data. */
function firewall(admitted: FirewallOptions): types.input.storage.NetworkRuleSetArgs {
  const { subnetId, allowedSubnetIds = [], allowedRanges = [] } = admitted;
  const action = "Allow" as const;
  return {
    defaultAction: "Deny",
    bypass: "None",
    virtualNetworkRules: whenListed(allowedSubnetIds, (more) =>
      [subnetId, ...more].map((virtualNetworkResourceId) => ({ virtualNetworkResourceId, action })),
    ),
    ipRules: whenKnown(allowedRanges, (ranges) =>
      [...new Set(ranges.flatMap(asStorageRules))].map((iPAddressOrRange) => ({ iPAddressOrRange, action })),
    ),
  };
}

/** Storage takes no /31 or /32, only their single addresses. */
function asStorageRules(range: string): string[] {
  return prefixLength(range) < 31
    ? [range]
    : Array.from({ length: addressCount(range) }, (_, offset) => addressAt(range, offset));
}

export function accountKey(
  account: Record<"resourceGroupName" | "accountName", pulumi.Input<string>>,
  parent: pulumi.Resource,
): pulumi.Output<string> {
  return pulumi.secret(account).apply(async (names) => {
    const { keys } = await listStorageAccountKeys(names, { parent }).catch(failRun);
    return keys[0]?.value ?? failRun(`Azure listed no key for ${names.accountName}.`);
  });
}
