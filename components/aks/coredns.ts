import { DeploymentPatch } from "@pulumi/kubernetes/apps/v1/deploymentPatch";
import { ConfigMapPatch } from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import type { ClusterAccess } from "../shared/contracts";
import { inCluster } from "../shared/in-cluster";
import { digestOf } from "../shared/script";
import { type InputList, whenKnown } from "../shared/inputs";

export function forwardDnsZones(
  name: string,
  parent: pulumi.Resource,
  cluster: ClusterAccess,
  zones: Readonly<Record<string, InputList<string>>>,
): void {
  if (Object.keys(zones).length === 0) return;
  const servers = whenKnown(zones, (known) =>
    Object.entries(known)
      .map(([domain, addresses]) => `${domain}:53 {\n  errors\n  cache 30\n  forward . ${addresses.join(" ")}\n}\n`)
      .join(""),
  );
  // A patch, because AKS makes this ConfigMap itself. CoreDNS loads each key that ends in .server.
  const patch = new ConfigMapPatch(
    `${name}-dns-forwarding`,
    { metadata: { name: "coredns-custom", namespace: "kube-system" }, data: { "hpcc-aks.server": servers } },
    inCluster(cluster, parent),
  );
  // AKS asks for a restart of CoreDNS after each edit of that ConfigMap. A new annotation rolls its pods.
  new DeploymentPatch(
    `${name}-dns-restart`,
    {
      // The provider would wait for the rollout, though nothing here depends on it.
      metadata: { name: "coredns", namespace: "kube-system", annotations: { "pulumi.com/skipAwait": "true" } },
      spec: { template: { metadata: { annotations: { "hpcc-aks/dns-forwarding": digestOf(servers) } } } },
    },
    { ...inCluster(cluster, parent), dependsOn: patch },
  );
}
