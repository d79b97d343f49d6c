import type * as pulumi from "@pulumi/pulumi";
import type { Device } from "../model/planes";

/** Where one device of a storage plane lies in Azure. */
export interface Volume {
  readonly device: Device;
  readonly protocol: "blob-nfs" | "file-nfs" | "file-smb";
  readonly resourceGroupName: pulumi.Input<string>;
  readonly accountName: pulumi.Input<string>;
  /** The share or container. */
  readonly name: pulumi.Input<string>;
  /** For SMB only. */
  readonly accountKey?: pulumi.Input<string>;
  /** False for storage made elsewhere, whose permissions are left as they are. */
  readonly ours: boolean;
}
