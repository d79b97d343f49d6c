import { ConfigMapPatch } from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";

export function forwardDnsZones(
  name: string,
  kubernetes: pulumi.CustomResourceOptions,
  zones: Readonly<Record<string, readonly string[]>>,
): void {
  const servers = Object.entries(zones).map(
    ([domain, addresses]) => `${domain}:53 {\n  errors\n  cache 30\n  forward . ${addresses.join(" ")}\n}\n`,
  );
  if (servers.length === 0) return;
  // A patch, because AKS makes this ConfigMap itself. CoreDNS loads each key that ends in .server.
  new ConfigMapPatch(
    `${name}-dns-forwarding`,
    { metadata: { name: "coredns-custom", namespace: "kube-system" }, data: { "hpcc-aks.server": servers.join("") } },
    kubernetes,
  );
}
