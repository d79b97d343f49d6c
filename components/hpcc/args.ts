import type * as pulumi from "@pulumi/pulumi";
import type { Chart } from "../chart/source";
import type { Ldap } from "../features/ldap/directory";
import type { Roxie } from "../nodes/engines";
import type { Tags } from "../shared/azure/resource-group";
import type { ClusterAccess, DnsZone, LogReader, RegistryCredentials, Volume } from "../shared/contracts";
import type { InputList, Inputs } from "../shared/inputs";
import type { HpccImage } from "./settings";
import type { ChartOptions } from "./values/spec";

/** The options that decide which resources exist: a Roxie's address and budget, and the Secrets of trusted keys. */
type Deciding = "roxies" | "codeSecurity" | "signingKeys";

export interface HpccReleaseArgs
  extends Pick<ChartOptions, Deciding>, Inputs<Omit<ChartOptions, Deciding | "allowedRanges">> {
  /** `AksCluster.access`, or the same for a cluster of your own. */
  readonly cluster: ClusterAccess;
  /** The ranges that may reach ECL Watch and the query service. It must not be empty. */
  readonly allowedRanges: InputList<string>;
  /** What the chart's pods need but take no value from, such as node pools. Only the chart waits for these. */
  readonly waitFor?: readonly pulumi.Resource[];
  /** Who may use ECL Watch and the query service: one user with a new password, your own users or directory, or anyone. */
  readonly login:
    | GeneratedLogin
    | {
        /** The text of an htpasswd file. It is kept secret. */
        readonly htpasswd: pulumi.Input<string>;
      }
    | {
        /** A directory of your own, which also holds each person's rights. */
        readonly ldap: Inputs<Ldap>;
      }
    | "none";
  /** People also open ECL Watch with Microsoft Entra. It needs `tlsIssuer`, and passwords hashed with bcrypt or SHA-1. */
  readonly entra?: EntraSignIn;
  /** The text of an htpasswd file, whose users may call the query service and nothing else. It is kept secret. */
  readonly queryHtpasswd?: pulumi.Input<string>;
  /** Where HPCC's planes lie. */
  readonly storage:
    | {
        /** `ExternalStorage.volumes`, then those of any `LandingZones`. */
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
  /** A cert-manager ClusterIssuer. Without one, the endpoints and their passwords travel as plain HTTP. */
  readonly tlsIssuer?: pulumi.Input<string>;
  /** The endpoints offer this in place of what `tlsIssuer` signs. Unlike the one that `deploy` takes, it is not checked. */
  readonly certificate?: {
    /** In PEM: the endpoints' certificate, then those of the authorities between it and the root. */
    readonly chain: pulumi.Input<string>;
    /** In PEM, with no passphrase. It is kept secret. */
    readonly privateKey: pulumi.Input<string>;
  };
  /**
   * TLS for HPCC's internal web services and within Roxie. Traffic to Dali and within Thor stays unencrypted.
   * It needs `tlsIssuer`, and a ClusterIssuer named `selfsigned`.
   */
  readonly internalTls?: boolean;
  /** Without it, the host names are Azure's own. */
  readonly dnsZone?: DnsZone;
  /**
   * The first label of ECL Watch's host name, of up to 25 characters.
   * @default "eclwatch"
   */
  readonly recordName?: pulumi.Input<string>;
  /**
   * Protect the random end of Azure's host names, so that the URLs outlive `pulumi destroy --exclude-protected`.
   * @default false
   */
  readonly protectUrls?: boolean;
  /** Use internal load balancers: ECL Watch at this address in the node subnet, the query service at the one before. */
  readonly internalAddress?: pulumi.Input<string>;
  /**
   * The Kubernetes namespace. It is made, unless it is `default`.
   * @default "hpcc"
   */
  readonly namespace?: string;
  /**
   * HPCC's Helm chart.
   * @default the newest version tested, from HPCC's repository
   */
  readonly chart?: Inputs<Chart>;
  /**
   * HPCC's container image.
   * @default hpccsystems/platform-core, of the chart's version
   */
  readonly image?: Inputs<HpccImage> & {
    /** For a registry that the nodes have no role on. */
    readonly credentials?: RegistryCredentials;
  };
  /** Secrets for `GETSECRET`, by name: up to 56 lower-case letters, digits and hyphens. docs/ecl.md says who can read them. */
  readonly eclSecrets?: Readonly<Record<string, pulumi.Input<Readonly<Record<string, pulumi.Input<string>>>>>>;
  /** The compiler's login at private git repositories. */
  readonly git?: {
    /** It has the form of a secret's name. */
    readonly username: pulumi.Input<string>;
    /** An access token. It is kept secret. */
    readonly token: pulumi.Input<string>;
  };
  /** Search logs from ECL Watch. It needs chart 9.8 or later. */
  readonly logSearch?: LogReader & {
    /** Change it with the client secret, and ECL Watch restarts. */
    readonly credentialsVersion: pulumi.Input<string>;
  };
  /** Keep all the chart's values encrypted in the state. A policy pack still reads them. */
  readonly secretValues?: boolean;
  /** For the public addresses and the published login. */
  readonly tags?: Tags;
}

export interface GeneratedLogin {
  /** The one user. `HpccRelease.adminPassword` is the password. */
  readonly username: pulumi.Input<string>;
  /** Change it to get a new password. */
  readonly credentialsVersion?: pulumi.Input<string>;
  /** Also publish the password in the key vault with this resource id. */
  readonly keyVaultId?: pulumi.Input<string>;
}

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

/** What the parts of a component in one namespace share. */
export interface NamespaceContext {
  /** The component's name, which starts each child's. */
  readonly name: string;
  readonly parent: pulumi.Resource;
  readonly namespaceName: string;
  /** The same name, for resources that must wait for the namespace. */
  readonly namespace: pulumi.Output<string>;
  readonly kubernetes: pulumi.CustomResourceOptions;
}

export interface ClaimContext extends NamespaceContext {
  readonly args: Pick<HpccReleaseArgs, "cluster" | "storage" | "dataGb" | "landingZoneGb">;
  /** The release has volumes for the same stores. */
  readonly second?: boolean;
}

export interface ReleaseContext extends NamespaceContext {
  readonly args: HpccReleaseArgs;
  readonly suffix: pulumi.Output<string>;
  readonly roxies: readonly Roxie[];
}
