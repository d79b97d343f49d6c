import { findVmSize } from "../../components/nodes/vm-sizes";
import { readPools } from "../reading/pools";
import { resourcePolicy } from "../reading/rule";
import { asText } from "../reading/values";

// Given no disk type, AKS picks the local disk if that holds the OS disk, which is this large unless stated:
// https://learn.microsoft.com/azure/aks/concepts-storage
const DEFAULT_OS_DISK_GIB = 128;

export const ephemeralOsDisks = resourcePolicy({
  name: "ephemeral-os-disks",
  description: "Nodes can boot from their local disks.",
  check: (resource) =>
    readPools(resource).map(({ name, isSystem, props: { osDiskType, osDiskSizeGB, vmSize } }) => {
      const needed = typeof osDiskSizeGB === "number" ? osDiskSizeGB : DEFAULT_OS_DISK_GIB;
      const fits = (findVmSize(asText(vmSize))?.localDiskGiB ?? 0) >= needed;
      if (osDiskType === "Ephemeral" || (osDiskType === undefined && fits)) return false;
      // It never advises disk_type Ephemeral, which AKS has refused on sizes with NVMe disks.
      const size = `a size with a local disk of ${needed} GiB or more`;
      const remedy = isSystem
        ? `Set system_node_pool_vm_size to ${size}. That takes a new cluster.`
        : `In node_pools.${name}, leave out disk_type, and let vm_size be ${size}. That replaces the pool.`;
      return `Pool ${name} does not request an ephemeral OS disk, and AKS may not give it one. ${remedy}`;
    }),
});
