import type { GetManagedClusterResult, ManagedCluster } from "@pulumi/azure-native/containerservice";
import type * as pulumi from "@pulumi/pulumi";
import type { Identity } from "./identity";

/** The cluster that `AksCluster` has made, as the features that add to it need it. */
export interface Cluster {
  readonly resource: ManagedCluster;
  readonly identity: Identity;
  /** What Azure has now. */
  readonly live: pulumi.Output<GetManagedClusterResult>;
  readonly nodeResourceGroup: pulumi.Output<string>;
  readonly oidcIssuer: pulumi.Output<string>;
}
