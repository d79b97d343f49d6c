import { local } from "@pulumi/command";
import { ConfigMapPatch } from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import type { ClusterAccess } from "../shared/contracts";
import { inCluster } from "../shared/in-cluster";
import { kubernetesScript } from "../shared/script";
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
  // The script does not read SERVERS, but runs when that changes.
  new local.Command(
    `${name}-dns-restart`,
    { ...kubernetesScript("restart-coredns", cluster.kubeconfig, { SERVERS: servers }), create: "restart CoreDNS" },
    { parent, dependsOn: patch },
  );
}
