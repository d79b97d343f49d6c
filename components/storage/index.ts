import type { ResourceGroup } from "@pulumi/azure-native/resources";
import type { StorageAccount } from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";
import { DEFAULT_DATA_ACCOUNTS, devices } from "../chart/planes";
import { admitSubnet, type SubnetUse } from "../shared/azure/admit-subnet";
import { subscriptionOf } from "../shared/azure/grant";
import { createGroupContext, type SiteArgs } from "../shared/azure/resource-group";
import type { Volume } from "../shared/contracts";
import { guarded, type Options, siteWanted } from "../shared/guard-component";
import { allExist, dependingOn } from "../shared/inputs";
import { type AccountOptions, createAccounts } from "./accounts";
import { accountKey } from "./closed-account";
import { accountOf, type ExistingAccounts } from "./existing-accounts";
import { storageHoldings } from "./holdings";

export interface ExternalStorageArgs extends SiteArgs, AccountOptions, SubnetUse {
  /** Mount these accounts, and make none. */
  readonly existing?: ExistingAccounts;
}

/** The storage accounts behind HPCC's planes, closed to all but the node subnet. */
export class ExternalStorage extends pulumi.ComponentResource {
  /** For `HpccRelease` and `HpccBackup`. */
  readonly volumes: readonly Volume[];
  /** Dali's, the services', then the data's. */
  readonly accountNames: pulumi.Output<string[]>;
  /** The group that holds the accounts. */
  readonly resourceGroupName: pulumi.Output<string>;
  /** Whether the accounts outlast a destroy: they are locked, or were not made here. */
  readonly dataProtected: pulumi.Output<boolean>;
  /** Absent with existing accounts. */
  readonly resourceGroup?: ResourceGroup;
  /** Those that it made: `dali`, `services`, `data-1` and so on. */
  readonly accounts: Readonly<Record<string, StorageAccount>> = {};

  constructor(name: string, args: ExternalStorageArgs, opts?: pulumi.ComponentResourceOptions) {
    const protect = args.persistent === true && !args.existing;
    super("hpcc:azure:ExternalStorage", name, {}, guardStorage(name, args, protect ? { ...opts, protect } : opts));
    if (args.existing) {
      this.volumes = attachExisting(name, this, args.existing, args);
      this.resourceGroupName = pulumi.output(args.existing.resourceGroupName);
      this.dataProtected = pulumi.output(true);
    } else {
      const context = createGroupContext(name, this, "storage", args);
      const { accounts, volumes, locks } = createAccounts(context, args);
      this.accounts = accounts;
      this.volumes = volumes;
      // It depends on the locks, so that it is not true after an update that failed before it made them.
      this.dataProtected = locks.length > 0 ? allExist(locks) : pulumi.output(false);
      this.resourceGroup = context.group;
      this.resourceGroupName = context.group.name;
    }
    const names = this.volumes.map(({ accountName }) => accountName);
    this.accountNames = pulumi.all(names).apply((known) => [...new Set(known)]);
    this.registerOutputs({ accountNames: this.accountNames });
  }
}

function guardStorage(name: string, args: ExternalStorageArgs, opts: Options): Options {
  const { existing, persistent = false } = args;
  const accounts = existing && {
    dali_account: existing.daliAccount,
    services_account: existing.servicesAccount,
    data_accounts: existing.dataAccounts,
  };
  const wanted = {
    ...siteWanted(args),
    enable_premium_storage: ["premium", args.premium ?? false],
    storage_data_accounts: ["dataAccounts", args.dataAccounts ?? DEFAULT_DATA_ACCOUNTS],
    external_storage_desired: ["persistent", persistent],
    existing_storage: ["existing", accounts],
  } as const;
  return guarded(name, args, opts, { wanted, holdings: storageHoldings, keepsData: persistent });
}

function attachExisting(
  name: string,
  parent: pulumi.Resource,
  existing: ExistingAccounts,
  { subnetId, exclusiveSubnet }: ExternalStorageArgs,
): Volume[] {
  const { resourceGroupName } = existing;
  const admission = {
    resourceGroup: resourceGroupName,
    subscription: subscriptionOf(subnetId),
    subnetId,
    exclusiveSubnet,
  };
  const rules: Record<string, pulumi.CustomResource> = {};
  return devices(existing.dataAccounts.length).map((device) => {
    const account = accountOf(existing, device);
    const accountName = dependingOn(
      (rules[account] ??= admitSubnet(name, { ...admission, account }, parent)).id,
      account,
    );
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
