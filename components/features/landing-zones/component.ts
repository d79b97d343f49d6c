import type { ResourceGroup } from "@pulumi/azure-native/resources";
import type { StorageAccount } from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";
import { grantEach, ROLES } from "../../shared/azure/grant";
import { createGroupContext, type GroupContext, type SiteArgs } from "../../shared/azure/resource-group";
import type { Principal, Volume } from "../../shared/contracts";
import { guarded, siteWanted } from "../../shared/guard-component";
import { allExist } from "../../shared/inputs";
import { type AccountOptions, type Accounts, createFilesAccount, withLocks } from "../../storage/accounts";
import { accountKey } from "../../storage/closed-account";
import { storeAt } from "../../storage/existing-accounts";
import { shortHash } from "../../util/digest";
import { shareHoldings } from "./holdings";
import { type ExistingZone, type NewZone, zoneDevice } from "./plan";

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
    const wanted = {
      ...siteWanted(args),
      landing_zones: ["shares", shares.map((share) => share.name)],
      external_storage_desired: ["persistent", args.persistent ?? false],
    } as const;
    const guard = { wanted, holdings: shareHoldings, keepsData: args.persistent };
    super("hpcc:azure:LandingZones", name, {}, guarded(name, args, protect ? { ...opts, protect } : opts, guard));
    const context = shares.length > 0 ? createGroupContext(name, this, "zones", args) : undefined;
    const { accounts = {}, volumes = [], locks = [] } = context ? createZoneAccounts(context, args) : {};
    // The grants are on the group, which holds nothing else, because an account's lock would block their removal.
    const right = context && { role: ROLES.fileDataContributor, on: context.group.id };
    if (right) grantEach(`${name}-copier`, users, right, { parent: this, protect: false });

    this.accounts = accounts;
    this.volumes = [...volumes, ...existing.map((zone) => existingVolume(zone, this))];
    this.urls = pulumi.output(Object.fromEntries(this.volumes.map((each) => [each.device.plane.name, urlOf(each)])));
    this.dataProtected = locks.length === shares.length ? allExist(locks) : pulumi.output(false);
    this.resourceGroup = context?.group;
    this.registerOutputs({ urls: this.urls });
  }
}

function createZoneAccounts(context: GroupContext, args: LandingZonesArgs): Accounts {
  const accounts = (args.shares ?? []).map((zone) => {
    // The zone's own name would not fit in an account's.
    const holder = { label: `${zone.name}-account`, purpose: `lz${shortHash(zone.name, 6)}`, held: [zoneDevice(zone)] };
    const files = { ...holder, nfs: false, sizeGb: zone.sizeGb, largeFileSharesState: "Enabled" } as const;
    return [holder.label, createFilesAccount(context, args, files)] as const;
  });
  const made = withLocks(context, args, new Map(accounts));
  const byZone = Object.entries(made.accounts).map(([label, each]) => [label.replace(/-account$/, ""), each] as const);
  return { ...made, accounts: Object.fromEntries(byZone) };
}

function urlOf({ protocol, accountName, name }: Volume): pulumi.Output<string> {
  return pulumi.interpolate`https://${accountName}.${protocol.startsWith("file") ? "file" : "blob"}.core.windows.net/${name}`;
}

/** A share or container in the cluster's subscription, whose account admits the node subnet. */
export interface MountedZone extends ExistingZone {
  /** The share speaks NFS, not SMB. */
  readonly nfsShare?: boolean;
  /** The container's account has a hierarchical namespace. */
  readonly dataLake?: boolean;
}

function existingVolume(zone: MountedZone, parent: pulumi.Resource): Volume {
  const { kind, name, ...account } = storeAt(zone.id);
  const volume = { ...account, name, device: zoneDevice(zone), ours: false, readOnly: zone.readOnly };
  if (zone.nfsShare === true) return { ...volume, protocol: "file-nfs" };
  // Not NFS, even where a container speaks it: a blob that was uploaded over HTTPS is closed to HPCC's user.
  const protocol = kind === "share" ? "file-smb" : zone.dataLake === true ? "lake-fuse" : "blob-fuse";
  return { ...volume, protocol, accountKey: accountKey(account, parent) };
}
