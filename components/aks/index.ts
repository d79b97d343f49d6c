import { createRequire } from "node:module";
import type { AgentPool, ManagedCluster } from "@pulumi/azure-native/containerservice";
import type { UserAssignedIdentity } from "@pulumi/azure-native/managedidentity";
import type { AzureMonitorWorkspace } from "@pulumi/azure-native/monitor";
import type { Workspace } from "@pulumi/azure-native/operationalinsights";
import type { ResourceGroup } from "@pulumi/azure-native/resources";
import type { Release } from "@pulumi/kubernetes/helm/v3/release";
import * as pulumi from "@pulumi/pulumi";
import { installCertManager } from "../features/certificates/cert-manager";
import { createMaintenanceWindows } from "../features/maintenance/windows";
import { workspaceHoldings } from "../features/monitoring/holdings";
import { grantPulls } from "../features/registry/pull-rights";
import { afterPropagation, grant, ROLES, subscriptionOf } from "../shared/azure/grant";
import { createGroupContext } from "../shared/azure/resource-group";
import type { ClusterAccess, LogReader } from "../shared/contracts";
import { guarded, type Options, siteWanted } from "../shared/guard-component";
import { inCluster } from "../shared/in-cluster";
import { DEFAULT_NETWORK_POLICY, DEFAULT_OUTBOUND, DEFAULT_POD_CIDR, DEFAULT_SERVICE_CIDR } from "../vnet/settings";
import { openAccess } from "./access";
import { createStorageClasses, forwardDnsZones } from "./add-ons";
import type { AksClusterArgs } from "./args";
import { createCluster } from "./cluster";
import { clusterHoldings } from "./holdings";
import { createPools } from "./pools";

/** For the resources of a feature that is off by default, so that the previews of other stacks load none of them. */
const load = createRequire(__filename);

/** An AKS cluster with Entra sign-in, its node pools and cert-manager. */
export class AksCluster extends pulumi.ComponentResource {
  /** The cluster's resource id. */
  readonly clusterId: pulumi.Output<string>;
  /** Its name in Azure. */
  readonly clusterName: pulumi.Output<string>;
  /** The cluster's own group, not that of its nodes. */
  readonly resourceGroup: ResourceGroup;
  /** It holds the system pool. */
  readonly cluster: ManagedCluster;
  /** The control plane's identity. */
  readonly identity: UserAssignedIdentity;
  /** The other pools, by their names in `pools`. */
  readonly agentPools: Readonly<Record<string, AgentPool>>;
  /** Make a Certificate of your own depend on it. */
  readonly certManager: Release;
  /** Only with `monitoring`. */
  readonly logWorkspace?: Workspace;
  /** Only with `monitoring`. */
  readonly metricsWorkspace?: AzureMonitorWorkspace;
  /** Its provider and kubeconfig resolve only once the deployer's access works. */
  readonly access: ClusterAccess;
  /** What must exist before HPCC's services can start: their pools, and the rights to addresses and images. */
  readonly prerequisites: readonly pulumi.Resource[];
  /** The name of the ClusterIssuer to use. */
  readonly tlsIssuer: pulumi.Output<string>;
  /** Only with `monitoring.logReader`. For `HpccRelease`'s `logSearch`. */
  readonly logReader?: LogReader;
  /** What a federated credential names, to trust one of the cluster's service accounts. */
  readonly oidcIssuer: pulumi.Output<string>;

  constructor(name: string, args: AksClusterArgs, opts?: pulumi.ComponentResourceOptions) {
    super("hpcc:azure:AksCluster", name, {}, guardCluster(name, args, opts));
    const context = createGroupContext(name, this, "aks", args);
    const telemetry =
      args.monitoring &&
      (load("../features/monitoring/telemetry") as typeof import("../features/monitoring/telemetry"));
    const workspace = telemetry?.createLogWorkspace(context);
    const cluster = createCluster(context, args, workspace?.id);
    const pools = createPools(context, cluster, args);
    createMaintenanceWindows(context, cluster, pools.all, args.maintenanceWindow);
    this.access = { ...openAccess(context, cluster, args), location: args.location };
    const kubernetes = inCluster(this.access, this);
    const { containerRegistryId: registryId } = args;
    const pulls = registryId === undefined ? undefined : grantPulls(context, cluster, registryId);
    // A pod that is refused its image backs off for minutes, and on a live cluster HPCC is down meanwhile.
    const certManager = installCertManager(context, cluster, kubernetes, args, pulls?.map(afterPropagation));

    const nodeGroup = pulumi.interpolate`/subscriptions/${subscriptionOf(cluster.resource.id)}/resourceGroups/${cluster.nodeResourceGroup}`;
    const onAddresses = { to: cluster.identity, role: ROLES.networkContributor, on: nodeGroup };
    const addresses = grant(`${name}-addresses-grant`, onAddresses, { parent: this, deletedWith: cluster.resource });

    if (args.schedule) {
      const { createSchedule } = load(
        "../features/schedule/workflows",
      ) as typeof import("../features/schedule/workflows");
      createSchedule(context, cluster, args.schedule);
    }
    if (args.monitoring && telemetry && workspace) {
      const { createLogReader } = load(
        "../features/monitoring/log-search",
      ) as typeof import("../features/monitoring/log-search");
      const { namespace, logReader } = args.monitoring;
      this.metricsWorkspace = telemetry.collectTelemetry(context, cluster, kubernetes, workspace, namespace);
      this.logReader = logReader && createLogReader(context, workspace, args.deployer, logReader);
    }
    if (args.diskStorageClasses === true) createStorageClasses(name, kubernetes);
    forwardDnsZones(name, kubernetes, args.dnsForwarding ?? {});

    this.clusterId = cluster.resource.id;
    this.clusterName = cluster.resource.name;
    this.resourceGroup = context.group;
    this.cluster = cluster.resource;
    this.identity = cluster.identity.resource;
    this.agentPools = pools.byName;
    this.certManager = certManager.release;
    this.logWorkspace = workspace;
    this.tlsIssuer = certManager.issuer;
    this.oidcIssuer = cluster.oidcIssuer;
    this.prerequisites = [...pools.forServices, addresses, ...(pulls ?? [])];
    this.registerOutputs({ clusterName: this.clusterName, deployerId: args.deployer.objectId });
  }
}

function guardCluster(name: string, args: AksClusterArgs, opts: Options): Options {
  const { network, api } = args;
  const wanted = {
    ...siteWanted(args),
    service_cidr: ["network.serviceCidr", network.serviceCidr ?? DEFAULT_SERVICE_CIDR],
    pod_cidr: ["network.podCidr", network.podCidr ?? DEFAULT_POD_CIDR],
    cluster_dns_service_ip: ["network.dnsServiceIp", network.dnsServiceIp],
    network_policy: ["network.policy", network.policy ?? DEFAULT_NETWORK_POLICY],
    cluster_outbound_type: ["network.outbound", network.outbound ?? DEFAULT_OUTBOUND],
    cluster_private_cluster: ["api.private", api.private ?? false],
    cluster_private_dns_zone_id: ["api.dnsZoneId", api.private === true ? api.dnsZoneId : undefined],
    cluster_api_host_name: ["api.hostName", api.hostName],
    cluster_ssh_key: ["sshKey", args.sshKey],
    aks_logging_monitoring_enabled: ["monitoring", args.monitoring !== undefined],
  } as const;
  return guarded(name, args, opts, {
    wanted,
    holdings: (...given) => [...clusterHoldings(...given), ...workspaceHoldings(...given)],
  });
}
