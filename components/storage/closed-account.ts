// What every storage account of ours has: a name, a closed firewall, soft delete and, if it is to last, a lock.
import { ManagementLockByScope } from "@pulumi/azure-native/authorization/managementLockByScope";
import { BlobServiceProperties } from "@pulumi/azure-native/storage/blobServiceProperties";
import { StorageAccount, type StorageAccountArgs } from "@pulumi/azure-native/storage/storageAccount";
import * as pulumi from "@pulumi/pulumi";
import type { GroupContext } from "../shared/azure/resource-group";
import { whenKnown } from "../shared/inputs";
import { firewall, type FirewallOptions } from "./firewall";

export type AccountKind = Pick<
  StorageAccountArgs,
  | "kind"
  | "sku"
  | "accessTier"
  | "isHnsEnabled"
  | "enableNfsV3"
  | "enableHttpsTrafficOnly"
  | "allowSharedKeyAccess"
  | "largeFileSharesState"
>;

/** Azure allows 24 letters and digits. */
export function accountNameFor({ prefix, suffix }: GroupContext, purpose: string): pulumi.Output<string> {
  return pulumi.interpolate`${whenKnown(prefix, (text) => text.replaceAll("-", "").slice(0, 10))}${purpose}${suffix}`;
}

export function closedAccount(
  { name, parent, inGroup }: GroupContext,
  label: string,
  args: AccountKind & { accountName: pulumi.Input<string> },
  admitted: FirewallOptions,
): StorageAccount {
  return new StorageAccount(
    `${name}-${label}`,
    {
      ...inGroup,
      ...args,
      minimumTlsVersion: "TLS1_2",
      allowBlobPublicAccess: false,
      allowCrossTenantReplication: false,
    },
    {
      parent,
      // Given as an argument, the SDK would hide the whole firewall from a preview and its policies while the subnet's id is unknown.
      transformations: [({ props, opts }) => ({ props: { ...props, networkRuleSet: firewall(admitted) }, opts })],
    },
  );
}

export function keepDeletedBlobs(
  { name, parent, inGroup }: GroupContext,
  label: string,
  account: StorageAccount,
  days: number,
): pulumi.Resource {
  return new BlobServiceProperties(
    `${name}-${label}-blobs`,
    {
      resourceGroupName: inGroup.resourceGroupName,
      accountName: account.name,
      blobServicesName: "default",
      deleteRetentionPolicy: { enabled: true, days },
      containerDeleteRetentionPolicy: { enabled: true, days },
    },
    { parent },
  );
}

/** Stops a delete from the portal too. */
export function lockAccount(
  { name, parent }: GroupContext,
  label: string,
  { account, children }: { account: StorageAccount; children: readonly pulumi.Resource[] },
  why: { lockName: string; notes: string },
): ManagementLockByScope {
  return new ManagementLockByScope(
    `${name}-${label}-lock`,
    { scope: account.id, level: "CanNotDelete", ...why },
    // It blocks the deletion of the children too, so it must go before them.
    { parent, dependsOn: [...children] },
  );
}
