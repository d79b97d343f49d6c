import type * as pulumi from "@pulumi/pulumi";
import type { ClusterAccess, Tags } from "./contracts";

/** The options of a Kubernetes object or Helm release that goes when the cluster does, and returns when it is rebuilt. */
export function inCluster(
  { provider, resource }: ClusterAccess,
  parent?: pulumi.Resource,
): pulumi.CustomResourceOptions {
  return { parent, provider, deletedWith: resource, transformations: resource ? [replaceWithCluster(resource)] : [] };
}

/** Pulumi replaces a dependant only through a property that forces it, so the name is made to depend on the cluster. */
function replaceWithCluster(cluster: pulumi.Resource): pulumi.ResourceTransformation {
  const tied = (value: unknown): pulumi.Output<unknown> => cluster.urn.apply(() => value);
  return ({ props, opts }) => ({
    props: {
      ...props,
      ...(props.metadata === undefined ? { name: tied(props.name) } : { metadata: tied(props.metadata) }),
    },
    opts,
  });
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

/** What a feature inside `HpccRelease` may need besides. */
export interface ReleaseScope extends NamespaceContext {
  /** The random end of the release's names in Azure. */
  readonly suffix: pulumi.Output<string>;
  readonly args: { readonly cluster: ClusterAccess; readonly tags?: Tags };
}
