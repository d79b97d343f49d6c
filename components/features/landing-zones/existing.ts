import type * as pulumi from "@pulumi/pulumi";
import type { Volume } from "../../shared/contracts";
import { accountKey } from "../../storage/account-key";
import { storeAt } from "../../storage/stores";
import { type ExistingZone, zoneDevice } from "./plan";

/** A share or container in the cluster's subscription, whose account admits the node subnet. */
export interface MountedZone extends ExistingZone {
  /** The share speaks NFS, not SMB. */
  readonly nfsShare?: boolean;
  /** The container's account has a hierarchical namespace. */
  readonly dataLake?: boolean;
}

export function existingVolume(zone: MountedZone, parent: pulumi.Resource): Volume {
  const { kind, name, ...account } = storeAt(zone.id);
  const volume = { ...account, name, device: zoneDevice(zone), ours: false, readOnly: zone.readOnly };
  if (zone.nfsShare === true) return { ...volume, protocol: "file-nfs" };
  // Not NFS, even where a container speaks it: a blob that was uploaded over HTTPS is closed to HPCC's user.
  const protocol = kind === "share" ? "file-smb" : zone.dataLake === true ? "lake-fuse" : "blob-fuse";
  return { ...volume, protocol, accountKey: accountKey(account, parent) };
}
