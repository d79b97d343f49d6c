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

/** The options of a Kubernetes object or Helm release that goes when the cluster does, and returns when it is rebuilt. */
export function inCluster(
  { provider, resource }: ClusterAccess,
  parent?: pulumi.Resource,
): pulumi.CustomResourceOptions {
  return { parent, provider, deletedWith: resource, transformations: resource ? [nameAfter(resource)] : [] };
}

/** Pulumi replaces a dependant only through a property that forces it, so the name is made to depend on the cluster. */
function nameAfter(cluster: pulumi.Resource): pulumi.ResourceTransformation {
  const tied = (value: unknown): pulumi.Output<unknown> => cluster.urn.apply(() => value);
  return ({ props, opts }) => ({
    props: {
      ...props,
      ...(props.metadata === undefined ? { name: tied(props.name) } : { metadata: tied(props.metadata) }),
    },
    opts,
  });
}
