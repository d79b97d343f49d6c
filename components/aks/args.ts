import type * as pulumi from "@pulumi/pulumi";
import type { NodePool } from "../nodes/pools";
import type { MaintenanceWindow } from "../features/maintenance/plan";
import type { TlsIssuer } from "../features/certificates/settings";
import type { TimeOfDay } from "../settings/time-kinds";
import type { Day } from "../features/schedule/week";
import type { DnsZone, Principal, RegistryCredentials } from "../shared/contracts";
import type { SiteArgs } from "../shared/azure/resource-group";
import type { InputList } from "../shared/inputs";

export interface AksClusterArgs extends SiteArgs {
  /** Where the nodes are, and the ranges inside the cluster. */
  readonly network: ClusterNetwork;
  /** Who can reach the Kubernetes API. */
  readonly api: PublicApi | PrivateApi;
  /** The system pool first, then the others in the order to make them. `planDeployment` sizes a set. */
  readonly pools: readonly NodePool[];
  /**
   * How long an upgrade waits for a node of the pools where Dali runs. It must outlast Dali's grace period.
   * @default 70
   */
  readonly daliDrainMinutes?: pulumi.Input<number>;
  /** Whoever runs Pulumi, who becomes a cluster administrator. */
  readonly deployer: Principal;
  /** More cluster administrators. */
  readonly admins?: readonly Principal[];
  /** May fetch the kubeconfig. */
  readonly users?: readonly Principal[];
  /** May fetch the kubeconfig, and read everything but Secrets. */
  readonly viewers?: readonly Principal[];
  /**
   * kubelogin's login method. All but `azurecli` and `azd` read the `ARM_*` variables.
   * @default "azurecli"
   */
  readonly kubeloginMode?: pulumi.Input<string>;
  /**
   * Raise it one minor version at a time. AKS installs patches by itself.
   * @default "1.36"
   */
  readonly kubernetesVersion?: pulumi.Input<string>;
  /**
   * `Standard` buys the uptime guarantee.
   * @default "Free"
   */
  readonly tier?: pulumi.Input<"Free" | "Standard">;
  /** An RSA public key for the nodes. Changing it rebuilds the cluster. */
  readonly sshKey?: pulumi.Input<string>;
  /** Without it, certificates are self-signed. */
  readonly acme?: AcmeOptions;
  /**
   * Where cert-manager's chart comes from: an `oci://` reference, or the URL of a Helm repository.
   * @default "oci://quay.io/jetstack/charts/cert-manager"
   */
  readonly certManagerChart?: pulumi.Input<string>;
  /**
   * Where cert-manager's images come from.
   * @default { path: "quay.io/jetstack" }
   */
  readonly certManagerRegistry?: ImageRegistry;
  /** The resource id of an Azure Container Registry that the nodes may pull from, in any subscription of the tenant. */
  readonly containerRegistryId?: pulumi.Input<string>;
  /** When to stop and start the cluster. Without it, the cluster always runs. */
  readonly schedule?: Schedule;
  /** The start of the eight hours a week in which AKS may upgrade and restart the nodes. */
  readonly maintenanceWindow?: pulumi.Input<MaintenanceWindow>;
  /** Send logs and HPCC's metrics to Azure Monitor. */
  readonly monitoring?: MonitoringOptions;
  /** Add nine Azure Disk storage classes, for workloads of your own. */
  readonly diskStorageClasses?: boolean;
  /** DNS servers by the domain that they answer for. */
  readonly dnsForwarding?: Readonly<Record<string, InputList<string>>>;
}


export interface ClusterNetwork {
  /** The nodes' subnet, such as `Vnet.nodeSubnetId`. */
  readonly subnetId: pulumi.Input<string>;
  /**
   * The range of Kubernetes Services.
   * @default "172.20.0.0/16"
   */
  readonly serviceCidr?: pulumi.Input<string>;
  /**
   * The range of pods. Each node takes a /24 of it.
   * @default "10.244.0.0/14"
   */
  readonly podCidr?: pulumi.Input<string>;
  /**
   * The address of the cluster's DNS service.
   * @default the tenth address of `serviceCidr`
   */
  readonly dnsServiceIp?: pulumi.Input<string>;
  /**
   * The engine that enforces network policies.
   * @default "cilium"
   */
  readonly policy?: pulumi.Input<"cilium" | "calico" | "azure">;
  /**
   * How nodes reach the internet. The subnet must already have the gateway or the route.
   * @default "loadBalancer"
   */
  readonly outbound?: pulumi.Input<"loadBalancer" | "natGateway" | "userDefinedRouting">;
  /** The subnet's route table, such as `Vnet.routeTableId`, on which the cluster gets rights. `userDefinedRouting` needs one. */
  readonly routeTableId?: pulumi.Input<string>;
}

interface Api {
  /** The start of the API server's host name. */
  readonly hostName?: pulumi.Input<string>;
}

export interface PublicApi extends Api {
  /** The API has a public address. */
  readonly private?: false;
  /** Public ranges, with the deployer's and any NAT gateway's or firewall's among them. */
  readonly allowedRanges: InputList<string>;
}

export interface PrivateApi extends Api {
  /** The API has a private address only. */
  readonly private: true;
  /** The resource id of a private DNS zone. Without it, AKS makes one, and the API's private address also gets a public name. */
  readonly dnsZoneId?: pulumi.Input<string>;
}

export interface AcmeOptions {
  /** The zone in which names are proved, in the cluster's subscription. */
  readonly zone: DnsZone;
  /** The contact that the certificate authority is given. */
  readonly email: pulumi.Input<string>;
  /** The issuer that `AksCluster.tlsIssuer` names. */
  readonly issuer: pulumi.Input<TlsIssuer>;
  /** ZeroSSL's external account binding, which the issuer `zerossl` needs. */
  readonly zeroSsl?: {
    /** Its key id. */
    readonly keyId: pulumi.Input<string>;
    /** Its HMAC key. It is kept secret. */
    readonly hmacKey: pulumi.Input<string>;
  };
}

export interface ImageRegistry {
  /** The host and path before each image's name, such as `registry.example.com/jetstack`. */
  readonly path: pulumi.Input<string>;
  /** For a registry that the nodes have no role on. */
  readonly credentials?: RegistryCredentials;
}

export interface Schedule {
  /**
   * The days on which it starts and stops.
   * @default Monday to Friday
   */
  readonly days?: InputList<Day>;
  /** Without it, the cluster is started by hand. */
  readonly start?: pulumi.Input<TimeOfDay>;
  /** Without it, the cluster is stopped by hand. */
  readonly stop?: pulumi.Input<TimeOfDay>;
  /**
   * A Windows time zone name.
   * @default "UTC"
   */
  readonly timeZone?: pulumi.Input<string>;
}

export interface MonitoringOptions {
  /** The namespace whose pods Prometheus scrapes. */
  readonly namespace: pulumi.Input<string>;
  /** Register a client that may search the logs. */
  readonly logReader?: {
    /** Change it to get a new client secret. */
    readonly credentialsVersion: pulumi.Input<string>;
  };
}
