import type * as pulumi from "@pulumi/pulumi";

/** What it takes to put things on an AKS cluster. `AksCluster` gives one; for a cluster of your own, write one. */
export interface ClusterAccess {
  /** A Kubernetes provider for the cluster. */
  readonly provider: pulumi.ProviderResource;
  /** The same provider's kubeconfig. */
  readonly kubeconfig: pulumi.Input<string>;
  readonly location: string;
  /** The group that AKS made for the nodes. Public addresses go there, so that they go when the cluster does. */
  readonly nodeResourceGroup: pulumi.Input<string>;
  /** The cluster, if this stack makes it. What is inside is then dropped with it, even if it cannot be reached. */
  readonly resource?: pulumi.Resource;
}

export interface DnsZone {
  readonly name: string;
  readonly resourceGroupName: string;
}

/** A client that may search a Log Analytics workspace. */
export interface LogReader {
  readonly tenantId: pulumi.Input<string>;
  readonly clientId: pulumi.Input<string>;
  readonly clientSecret: pulumi.Input<string>;
  readonly workspaceId: pulumi.Input<string>;
}

/** The options of a resource that lives inside the cluster. */
export function inCluster(
  cluster: Pick<ClusterAccess, "provider" | "resource">,
  parent: pulumi.Resource,
): pulumi.CustomResourceOptions {
  return { parent, provider: cluster.provider, deletedWith: cluster.resource };
}
