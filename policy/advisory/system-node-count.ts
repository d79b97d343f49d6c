import { readPools } from "../reading/pools";
import { resourcePolicy } from "../reading/rule";

export const systemNodeCount = resourcePolicy<{ minimum: number }>({
  name: "system-node-count",
  description: "The system pool keeps enough nodes to lose one during an upgrade.",
  options: { minimum: { type: "integer", minimum: 1, default: 3 } },
  check: (resource, { minimum }) =>
    readPools(resource).map(
      ({ name, isSystem, fewestNodes }) =>
        isSystem &&
        !(fewestNodes >= minimum) &&
        `Pool ${name} can have fewer than ${minimum} nodes. Set system_node_pool_auto_scaling_min_nodes to ${minimum}.`,
    ),
});
