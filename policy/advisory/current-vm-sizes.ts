import { findVmSize, retirementNotice } from "../../components/nodes/vm-sizes";
import { poolsIn } from "../reading/pools";
import { shown, textOf } from "../reading/values";
import { resourcePolicy } from "../rule";

export const currentVmSizes = resourcePolicy({
  name: "current-vm-sizes",
  description: "No pool uses a VM size that Azure is retiring.",
  check: (resource) =>
    poolsIn(resource).map(({ name, isSystem, props: { vmSize } }) => {
      const size = findVmSize(textOf(vmSize));
      const problem = textOf(vmSize) === "" ? `Its size is ${shown(vmSize)}.` : size && retirementNotice(size);
      const setting = isSystem
        ? "system_node_pool_vm_size"
        : "aks_node_size, or its vm_size in node_pools, thor_clusters or roxie_clusters";
      return problem !== undefined && `Pool ${name}: ${problem} Set ${setting}.`;
    }),
});
