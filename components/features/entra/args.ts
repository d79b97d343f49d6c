import type * as pulumi from "@pulumi/pulumi";
import type { NodePool } from "../../nodes/pools";
import type { InputList } from "../../shared/inputs";

/** Sign-in with Microsoft Entra. The cluster needs Workload ID, as `AksCluster` has it. */
export interface EntraSignIn {
  /** The object ids of the security groups whose members may sign in. */
  readonly groups: InputList<string>;
  /** `AksCluster.oidcIssuer`. The proxy proves who it is with a token from there, and has no client secret. */
  readonly oidcIssuer: pulumi.Input<string>;
  /** An application that exists already, with what `HpccRelease.entraApplication` lists. Without it, one is registered. */
  readonly clientId?: pulumi.Input<string>;
  /** The object ids of the new application's owners. Only they and the directory's administrators can change it. */
  readonly owners?: InputList<string>;
  /**
   * oauth2-proxy's image, in its Alpine variant.
   * @default the version in docs/sign-in.md, from quay.io
   */
  readonly image?: pulumi.Input<string>;
}

/** What the proxy takes from the release that it stands in front of. */
export interface ProxiedRelease {
  /** ECL Watch's URL. */
  readonly url: pulumi.Output<string>;
  /** ECL Watch's name in the chart. */
  readonly server: pulumi.Input<string>;
  readonly htpasswd: pulumi.Input<string>;
  readonly hasOwnCertificate: boolean;
  readonly hasPullSecret: boolean;
  readonly pools?: pulumi.Input<readonly NodePool[]>;
  /** What must come first: the release, with ECL Watch started and its certificate signed. */
  readonly running: pulumi.Resource;
}
