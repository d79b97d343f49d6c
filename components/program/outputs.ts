import * as pulumi from "@pulumi/pulumi";
import type { Deployer } from "./deployer";
import type { CoreComponents } from "./deployment-output";
import type { ResolvedPlan } from "./resolve";

type Text = pulumi.Output<string>;

export interface CoreOutputs {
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
  readonly deployer: Deployer;
}

export function coreOutputs(plan: ResolvedPlan, { vnet, storage, aks, hpcc }: CoreComponents): CoreOutputs {
  const { settings } = plan;
  const usesPublicName = settings.cluster_private_cluster && settings.cluster_private_dns_zone_id === undefined;
  const publicName = usesPublicName ? " --public-fqdn" : "";
  const entra = hpcc?.entraApplication;
  return {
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
    deployer: plan.deployerRecord,
  };
}
