import { findVmSize, retirementNotice } from "../../components/nodes/vm-sizes";
import { readPools } from "../reading/pools";
import { resourcePolicy } from "../reading/rule";
import { asText, describeValue } from "../reading/values";

export const currentVmSizes = resourcePolicy({
  name: "current-vm-sizes",
  description: "No pool uses a VM size that Azure is retiring.",
  check: (resource) =>
    readPools(resource).map(({ name, isSystem, props: { vmSize } }) => {
      const size = findVmSize(asText(vmSize));
      const problem = asText(vmSize) === "" ? `Its size is ${describeValue(vmSize)}.` : size && retirementNotice(size);
      const setting = isSystem
        ? "system_node_pool_vm_size"
        : "aks_node_size, or its vm_size in node_pools, thor_clusters or roxie_clusters";
      return problem !== undefined && `Pool ${name}: ${problem} Set ${setting}.`;
    }),
});
