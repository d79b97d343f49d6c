import type * as pulumi from "@pulumi/pulumi";
import type { CertManagerArgs } from "../features/certificates/cert-manager";
import type { MaintenanceWindow } from "../features/maintenance/settings";
import type { MonitoringOptions } from "../features/monitoring/telemetry";
import type { Schedule } from "../features/schedule/workflows";
import type { NodePool } from "../nodes/pools";
import type { SiteArgs } from "../shared/azure/resource-group";
import type { Principal } from "../shared/contracts";
import type { Guarded } from "../shared/guard-component";
import type { InputList } from "../shared/inputs";

export interface AksClusterArgs extends SiteArgs, CertManagerArgs, Guarded {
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
  /** The subnet's route table, on which the cluster gets rights. That of a `Vnet` is found without it. `userDefinedRouting` needs one. */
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
