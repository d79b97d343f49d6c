import { StorageClass } from "@pulumi/kubernetes/storage/v1";
import type * as pulumi from "@pulumi/pulumi";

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
  for (const [disk, parameters] of Object.entries(DISKS)) {
    for (const [lifetime, policy] of Object.entries(LIFETIMES)) {
      const metadata = { name: `azure-disk-${disk}-${lifetime}` };
      new StorageClass(
        `${name}-${metadata.name}`,
        {
          metadata,
          provisioner: "disk.csi.azure.com",
          parameters,
          volumeBindingMode: "WaitForFirstConsumer",
          ...policy,
        },
        kubernetes,
      );
    }
  }
}
