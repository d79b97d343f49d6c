import type { ResourceGroup } from "@pulumi/azure-native/resources";
import type { StorageAccount } from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";
import { createGroupContext, type SiteArgs } from "../shared/azure/resource-group";
import type { Volume } from "../shared/contracts";
import { type AccountOptions, createAccounts } from "./accounts";
import { attachExisting, type ExistingAccounts } from "./existing";

export interface ExternalStorageArgs extends SiteArgs, AccountOptions {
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
    super(
      "hpcc:azure:ExternalStorage",
      name,
      {},
      args.persistent === true && !args.existing ? { ...opts, protect: true } : opts,
    );
    if (args.existing) {
      this.volumes = attachExisting(name, this, args.existing, args.subnetId);
      this.resourceGroupName = pulumi.output(args.existing.resourceGroupName);
      this.dataProtected = pulumi.output(true);
    } else {
      const context = createGroupContext(name, this, "storage", args);
      const { accounts, volumes, locks } = createAccounts(context, args);
      this.accounts = accounts;
      this.volumes = volumes;
      // It depends on the locks, so that it is not true after an update that failed before it made them.
      this.dataProtected = pulumi.all(locks.map(({ id }) => id)).apply((ids) => ids.length > 0);
      this.resourceGroup = context.group;
      this.resourceGroupName = context.group.name;
    }
    this.accountNames = pulumi
      .all(this.volumes.map(({ accountName }) => accountName))
      .apply((names) => [...new Set(names)]);
    this.registerOutputs({ accountNames: this.accountNames });
  }
}
