import type * as pulumi from "@pulumi/pulumi";
import type { ClusterAccess, Volume } from "../shared/contracts";
import type { NamespaceContext } from "../shared/in-cluster";

export interface ClaimArgs {
  /** `AksCluster.access`, or the same for a cluster of your own. */
  readonly cluster: ClusterAccess;
  /** Where HPCC's planes lie. */
  readonly storage:
    | {
        /** `ExternalStorage.volumes`, then those of any further planes. */
        readonly volumes: readonly Volume[];
      }
    | {
        /** A ReadWriteMany storage class. Its volumes are deleted with the release. */
        readonly storageClass: pulumi.Input<string>;
      };
  /**
   * The size of each data volume, in GiB.
   * @default 100
   */
  readonly dataGb?: pulumi.Input<number>;
  /**
   * The size of the landing zone's volume, in GiB.
   * @default 100
   */
  readonly landingZoneGb?: pulumi.Input<number>;
}

export interface ClaimContext extends NamespaceContext {
  readonly args: ClaimArgs;
  /** Set where the release has volumes for the same stores. */
  readonly second?: boolean;
}
