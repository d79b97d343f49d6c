import type { ManagementLockByScope } from "@pulumi/azure-native/authorization";
import { BlobContainer } from "@pulumi/azure-native/storage/blobContainer";
import { FileServiceProperties } from "@pulumi/azure-native/storage/fileServiceProperties";
import { FileShare } from "@pulumi/azure-native/storage/fileShare";
import type { StorageAccount } from "@pulumi/azure-native/storage/storageAccount";
import * as pulumi from "@pulumi/pulumi";
import { DEFAULT_DATA_ACCOUNTS, DEFAULT_PLANE_GB, type Device, devices } from "../chart/planes";
import type { GroupContext } from "../shared/azure/resource-group";
import type { Volume } from "../shared/contracts";
import { accountKey } from "./account-key";
import { type AccountKind, accountNameFor, closedAccount, keepDeletedBlobs, lockAccount } from "./closed-account";
import { refuseConversion } from "./conversion";
import { DATA_LOCK } from "./deployed";
import type { FirewallOptions } from "./firewall";
import { DEFAULT_REPLICATION } from "./settings";

export interface AccountOptions extends FirewallOptions {
  /** Protect everything here from `pulumi destroy`, and lock the accounts in Azure. Protect the network too. */
  readonly persistent?: boolean;
  /** Dali on premium Azure Files over NFS, not standard over SMB. */
  readonly premium?: boolean;
  /**
   * `ZRS` keeps copies in three zones, and `LRS` in one. It is fixed when the accounts are made.
   * @default "ZRS"
   */
  readonly replication?: pulumi.Input<"LRS" | "ZRS">;
  /**
   * The accounts that data is striped over. Changing it replaces them all.
   * @default 2
   */
  readonly dataAccounts?: number;
}

const SOFT_DELETE = { enabled: true, days: 7 };
/** A standard share is billed by use, so this is only a ceiling. */
const STANDARD_SHARE_GB = 1024;

export interface Account {
  readonly account: StorageAccount;
  readonly children: readonly pulumi.Resource[];
  readonly volumes: readonly Volume[];
}

export interface Accounts {
  readonly accounts: Record<string, StorageAccount>;
  readonly volumes: Volume[];
  readonly locks: ManagementLockByScope[];
}

export function createAccounts(context: GroupContext, options: AccountOptions): Accounts {
  const count = options.dataAccounts ?? DEFAULT_DATA_ACCOUNTS;
  const held = (role: string): Device[] => devices(count).filter(({ plane }) => plane.account === role);
  // Dali appends and renames all the time, which blob storage does badly.
  const nfs = options.premium === true;
  const dali = { purpose: nfs ? "dalip" : "dali", nfs, sizeGb: nfs ? DEFAULT_PLANE_GB : STANDARD_SHARE_GB };
  const accounts = new Map([
    ["dali", createFilesAccount(context, options, "dali", dali, held("dali"))],
    ["services", createBlobAccount(context, options, "services", "svc", held("services"))],
    // HPCC finds a file's stripe from the number of accounts, so an account belongs to one number for life.
    ...held("data").map((device): [string, Account] => {
      const label = `data-${device.index + 1}`;
      return [label, createBlobAccount(context, options, label, `d${device.index + 1}of${count}`, [device])];
    }),
  ]);
  return withLocks(context, options, accounts);
}

export function withLocks(
  context: GroupContext,
  options: AccountOptions,
  accounts: ReadonlyMap<string, Account>,
): Accounts {
  return {
    accounts: Object.fromEntries([...accounts].map(([label, { account }]) => [label, account])),
    volumes: [...accounts.values()].flatMap(({ volumes }) => volumes),
    // Each lock is protected, so a preview fails when persistent mode is switched off. Otherwise Pulumi would lift the
    // protection without a word.
    locks:
      options.persistent === true
        ? [...accounts].map(([label, account]) => lockAccount(context, label, account, DATA_LOCK))
        : [],
  };
}

function createAccount(
  context: GroupContext,
  options: AccountOptions,
  label: string,
  purpose: string,
  kind: Omit<AccountKind, "sku">,
): StorageAccount {
  const sku = pulumi.interpolate`${kind.kind === "FileStorage" ? "Premium" : "Standard"}_${options.replication ?? DEFAULT_REPLICATION}`;
  const accountName = pulumi
    .all([context.inGroup.resourceGroupName, accountNameFor(context, purpose), sku])
    .apply(async ([resourceGroupName, name, wanted]) => {
      await refuseConversion({ resourceGroupName, accountName: name }, wanted, context.parent);
      return name;
    });
  return closedAccount(context, label, { ...kind, accountName, sku: { name: sku } }, options);
}

function createBlobAccount(
  context: GroupContext,
  options: AccountOptions,
  label: string,
  purpose: string,
  held: readonly Device[],
): Account {
  const kind = {
    kind: "StorageV2",
    isHnsEnabled: true,
    enableNfsV3: true,
    enableHttpsTrafficOnly: true,
    allowSharedKeyAccess: false,
  };
  const account = createAccount(context, options, label, purpose, kind);
  const inAccount = { resourceGroupName: context.inGroup.resourceGroupName, accountName: account.name };
  const service = keepDeletedBlobs(context, label, account, SOFT_DELETE.days);
  const containers = held.map((device) => ({
    device,
    container: new BlobContainer(
      `${context.name}-${label}-${device.plane.name}`,
      { ...inAccount, containerName: device.plane.name, publicAccess: "None" },
      { parent: context.parent, dependsOn: service },
    ),
  }));
  return {
    account,
    children: containers.map(({ container }) => container),
    volumes: containers.map(({ device, container }) => ({
      ...inAccount,
      device,
      protocol: "blob-nfs",
      name: container.name,
      ours: true,
    })),
  };
}

interface Files {
  readonly purpose: string;
  readonly nfs: boolean;
  readonly sizeGb: pulumi.Input<number>;
  /** Lets a standard share grow past 5 TiB. */
  readonly large?: boolean;
}

export function createFilesAccount(
  context: GroupContext,
  options: AccountOptions,
  label: string,
  { purpose, nfs, sizeGb, large }: Files,
  held: readonly Device[],
): Account {
  // NFS cannot be mounted with HTTPS-only on; SMB cannot be mounted without a key.
  const kind = { kind: nfs ? "FileStorage" : "StorageV2", enableHttpsTrafficOnly: !nfs, allowSharedKeyAccess: !nfs };
  const account = createAccount(context, options, label, purpose, {
    ...kind,
    ...(large === true && { largeFileSharesState: "Enabled" }),
  });
  const inAccount = { resourceGroupName: context.inGroup.resourceGroupName, accountName: account.name };
  const service = new FileServiceProperties(
    `${context.name}-${label}-files`,
    { ...inAccount, fileServicesName: "default", shareDeleteRetentionPolicy: SOFT_DELETE },
    { parent: context.parent, dependsOn: nfs ? [] : keepDeletedBlobs(context, label, account, SOFT_DELETE.days) },
  );
  const protocol = nfs ? { enabledProtocols: "NFS", rootSquash: "NoRootSquash" } : { enabledProtocols: "SMB" };
  const shares = held.map((device) => ({
    device,
    share: new FileShare(
      `${context.name}-${device.plane.name}-share`,
      { ...inAccount, ...protocol, shareQuota: sizeGb, shareName: device.plane.name },
      { parent: context.parent, dependsOn: service },
    ),
  }));
  const mount = nfs
    ? { protocol: "file-nfs" as const }
    : { protocol: "file-smb" as const, accountKey: accountKey(inAccount, context.parent) };
  return {
    account,
    children: shares.map(({ share }) => share),
    volumes: shares.map(({ device, share }) => ({ ...inAccount, ...mount, device, name: share.name, ours: true })),
  };
}
