// Optional additions to Kubernetes itself: DNS forwarding, and storage classes for disks.
import { DeploymentPatch } from "@pulumi/kubernetes/apps/v1/deploymentPatch";
import { ConfigMapPatch } from "@pulumi/kubernetes/core/v1";
import { StorageClass } from "@pulumi/kubernetes/storage/v1";
import * as pulumi from "@pulumi/pulumi";
import { type InputList, whenKnown } from "../shared/inputs";
import { digestOf } from "../shared/script";

export function forwardDnsZones(
  name: string,
  kubernetes: pulumi.CustomResourceOptions,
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
    kubernetes,
  );
  // The zones may be secret, and a digest of a few addresses would give them away.
  const digest = pulumi.secret(digestOf(servers));
  // AKS asks for a restart of CoreDNS after each edit of that ConfigMap. A new annotation rolls its pods.
  new DeploymentPatch(
    `${name}-dns-restart`,
    {
      // The provider would wait for the rollout, though nothing here depends on it.
      metadata: { name: "coredns", namespace: "kube-system", annotations: { "pulumi.com/skipAwait": "true" } },
      spec: { template: { metadata: { annotations: { "hpcc-aks/dns-forwarding": digest } } } },
    },
    { ...kubernetes, dependsOn: patch },
  );
}

const DISKS = {
  "standard-ssd": { skuName: "StandardSSD_LRS" },
  "premium-ssd": { skuName: "Premium_LRS" },
  // Premium SSD v2 has no host cache, and attaches to nodes in a zone only.
  "premium-ssd-v2": { skuName: "PremiumV2_LRS", cachingMode: "None" },
};

/** `ephemeral` is for volumes that live and die with a pod, so it never grows. */
const LIFETIMES = {
  retain: { reclaimPolicy: "Retain", allowVolumeExpansion: true },
  delete: { reclaimPolicy: "Delete", allowVolumeExpansion: true },
  ephemeral: { reclaimPolicy: "Delete", allowVolumeExpansion: false },
};

export function createStorageClasses(name: string, kubernetes: pulumi.CustomResourceOptions): void {
  const driver = { provisioner: "disk.csi.azure.com", volumeBindingMode: "WaitForFirstConsumer" };
  for (const [disk, parameters] of Object.entries(DISKS))
    for (const [lifetime, policy] of Object.entries(LIFETIMES)) {
      const metadata = { name: `azure-disk-${disk}-${lifetime}` };
      new StorageClass(`${name}-${metadata.name}`, { metadata, parameters, ...driver, ...policy }, kubernetes);
    }
}
