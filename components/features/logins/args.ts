import type * as pulumi from "@pulumi/pulumi";

export interface GeneratedLogin {
  /** The one user. `HpccRelease.adminPassword` is the password. */
  readonly username: pulumi.Input<string>;
  /** Change it to get a new password. */
  readonly credentialsVersion?: pulumi.Input<string>;
  /** Also publish the password in the key vault with this resource id. */
  readonly keyVaultId?: pulumi.Input<string>;
}
