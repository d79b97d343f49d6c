import * as pulumi from "@pulumi/pulumi";
import type { DeploymentRecord } from "../state/record";
import { type Components, deploymentOutput } from "./deployment-output";
import type { Deployer } from "./lookups/deployer";
import type { ResolvedPlan } from "./resolve";

type Text = pulumi.Output<string>;

/**
 * The stack's outputs. Each is absent when its component, or its feature, is. One that holds a part of a setting given
 * with `--secret` is a secret Output, even if it is otherwise plain.
 */
export interface DeploymentOutputs {
  readonly eclwatch_url?: Text;
  readonly roxie_url?: Text;
  readonly admin_username?: string;
  readonly admin_password?: Text;
  /** What the application of `authn_entra` has, or with `client_id` must be given. */
  readonly entra_application?: pulumi.Output<Record<"client_id" | "redirect_uri" | "issuer" | "subject", string>>;
  readonly hpcc_namespace?: Text;
  readonly tls_issuer?: Text;
  readonly aks_login?: Text;
  readonly kubeconfig?: Text;
  readonly cluster_name?: Text;
  readonly cluster_id?: Text;
  readonly cluster_resource_group_name?: Text;
  readonly node_resource_group_name?: Text;
  readonly network_resource_group_name?: Text;
  readonly private_subnet_id?: Text;
  readonly public_subnet_id?: Text;
  readonly route_table_id?: Text;
  readonly storage_resource_group_name?: Text;
  readonly storage_accounts?: pulumi.Output<string[]>;
  /** By the names in `landing_zones`. */
  readonly landing_zone_urls?: pulumi.Output<Record<string, string>>;
  /** Whether the data outlasts `pulumi destroy`. */
  readonly data_protected?: pulumi.Output<boolean>;
  /** With `backup_password`, what another stack needs to restore this one's backups. */
  readonly backup_account_id?: Text;
  readonly backup_password?: Text;
  readonly deployer: Deployer;
  /** What is deployed, for the `hpcc-aks` command and for scripts. */
  readonly deployment: pulumi.Output<DeploymentRecord>;
}

export function outputsOf(plan: ResolvedPlan, components: Components): DeploymentOutputs {
  const { settings, deployer } = plan;
  const { vnet, storage, zones, aks, hpcc, repository } = components;
  const usesPublicName = settings.cluster_private_cluster && settings.cluster_private_dns_zone_id === undefined;
  const publicName = usesPublicName ? " --public-fqdn" : "";
  const entra = hpcc?.entraApplication;
  const always = { deployer, deployment: deploymentOutput(plan, components) };
  const outputs: DeploymentOutputs = {
    eclwatch_url: hpcc?.eclwatchUrl,
    roxie_url: hpcc?.roxieUrl,
    admin_username: hpcc?.adminPassword && plan.login.username,
    admin_password: hpcc?.adminPassword,
    entra_application:
      entra &&
      pulumi.output({
        client_id: entra.clientId,
        redirect_uri: entra.redirectUri,
        issuer: entra.issuer,
        subject: entra.subject,
      }),
    hpcc_namespace: hpcc?.namespace,
    tls_issuer: aks?.tlsIssuer,
    aks_login:
      aks &&
      pulumi.interpolate`az aks get-credentials --resource-group ${aks.resourceGroup.name} --name ${aks.clusterName}${publicName}`,
    kubeconfig: aks && pulumi.secret(aks.access.kubeconfig),
    cluster_name: aks?.clusterName,
    cluster_id: aks?.clusterId,
    cluster_resource_group_name: aks?.resourceGroup.name,
    node_resource_group_name: aks && pulumi.output(aks.access.nodeResourceGroup),
    network_resource_group_name: vnet?.resourceGroup?.name,
    private_subnet_id: vnet?.nodeSubnetId,
    public_subnet_id: vnet?.publicSubnetId,
    route_table_id: vnet?.routeTableId,
    storage_resource_group_name: storage?.resourceGroupName,
    storage_accounts: storage?.accountNames,
    landing_zone_urls: zones?.urls,
    data_protected:
      storage && pulumi.all([storage.dataProtected, zones?.dataProtected ?? true]).apply((each) => each.every(Boolean)),
    backup_account_id: repository?.accountId,
    backup_password: repository?.password,
    ...always,
  };
  // Pulumi warns about each output that is undefined.
  return { ...Object.fromEntries(Object.entries(outputs).filter(([, value]) => value !== undefined)), ...always };
}
