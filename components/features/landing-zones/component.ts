import type { ResourceGroup } from "@pulumi/azure-native/resources";
import type { StorageAccount } from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";
import { distinct, grant, ROLES } from "../../shared/azure/grant";
import { createGroupContext, type GroupContext, type SiteArgs } from "../../shared/azure/resource-group";
import type { Principal, Volume } from "../../shared/contracts";
import {
  type Account,
  type AccountOptions,
  type Accounts,
  createFilesAccount,
  withLocks,
} from "../../storage/accounts";
import { shortHash } from "../../util/digest";
import { existingVolume, type MountedZone } from "./existing";
import { type NewZone, zoneDevice } from "./plan";

export interface LandingZonesArgs extends SiteArgs, Omit<AccountOptions, "premium" | "dataAccounts"> {
  /** SMB shares to make, each in an account of its own. */
  readonly shares?: readonly NewZone<pulumi.Input<number>>[];
  /** Who may copy files to and from those shares, with their own sign-in. */
  readonly users?: readonly Principal[];
  /** Mounted as they are, and never changed or deleted. */
  readonly existing?: readonly MountedZone[];
}

/** More landing zones. Give `HpccRelease` their volumes after those of `ExternalStorage`. */
export class LandingZones extends pulumi.ComponentResource {
  /** For `HpccRelease`. */
  readonly volumes: readonly Volume[];
  /** What AzCopy takes, by each zone's name. */
  readonly urls: pulumi.Output<Record<string, string>>;
  /** Whether every zone outlasts a destroy. */
  readonly dataProtected: pulumi.Output<boolean>;
  /** Absent without new shares. */
  readonly resourceGroup?: ResourceGroup;
  /** The new shares' accounts, by each zone's name. */
  readonly accounts: Readonly<Record<string, StorageAccount>>;

  constructor(name: string, args: LandingZonesArgs, opts?: pulumi.ComponentResourceOptions) {
    const { shares = [], users = [], existing = [] } = args;
    const protect = args.persistent === true && shares.length > 0;
    super("hpcc:azure:LandingZones", name, {}, protect ? { ...opts, protect } : opts);
    const context = shares.length > 0 ? createGroupContext(name, this, "zones", args) : undefined;
    const { accounts = {}, volumes = [], locks = [] } = context ? createZoneAccounts(context, args, shares) : {};
    // On the group, which holds nothing else. On an account, its lock would keep a grant from being taken away.
    if (context)
      for (const to of distinct(users))
        grant(
          `${name}-copier-${to.objectId.toLowerCase()}`,
          { to, role: ROLES.fileDataContributor, on: context.group.id },
          { parent: this, protect: false },
        );

    this.accounts = accounts;
    this.volumes = [...volumes, ...existing.map((zone) => existingVolume(zone, this))];
    this.urls = pulumi.output(Object.fromEntries(this.volumes.map((each) => [each.device.plane.name, urlOf(each)])));
    this.dataProtected = pulumi.all(locks.map(({ id }) => id)).apply((ids) => ids.length === shares.length);
    this.resourceGroup = context?.group;
    this.registerOutputs({ urls: this.urls });
  }
}

function createZoneAccounts(
  context: GroupContext,
  options: AccountOptions,
  zones: readonly NewZone<pulumi.Input<number>>[],
): Accounts {
  const accounts = zones.map((zone): [string, Account] => {
    const label = `${zone.name}-account`;
    // The zone's own name would not fit in an account's.
    const files = { purpose: `lz${shortHash(zone.name, 6)}`, nfs: false, sizeGb: zone.sizeGb, large: true };
    return [label, createFilesAccount(context, options, label, files, [zoneDevice(zone)])];
  });
  const made = withLocks(context, options, new Map(accounts));
  const byZone = Object.entries(made.accounts).map(([label, each]) => [label.replace(/-account$/, ""), each] as const);
  return { ...made, accounts: Object.fromEntries(byZone) };
}

function urlOf({ protocol, accountName, name }: Volume): pulumi.Output<string> {
  return pulumi.interpolate`https://${accountName}.${protocol.startsWith("file") ? "file" : "blob"}.core.windows.net/${name}`;
}
