import { readPools } from "../reading/pools";
import { resourcePolicy } from "../reading/rule";

export const userNodeCount = resourcePolicy<{ minimum: number }>({
  name: "user-node-count",
  description: "A pool that always runs keeps enough nodes to lose one during an upgrade.",
  options: { minimum: { type: "integer", minimum: 1, default: 3 } },
  check: (resource, { minimum }) =>
    readPools(resource).map(({ name, role, isSystem, fewestNodes }) => {
      const onDemand = fewestNodes === 0;
      return (
        !isSystem &&
        !onDemand &&
        !(fewestNodes >= minimum) &&
        `Pool ${name} can have fewer than ${minimum} nodes. ` +
          `Give node_pools.${name} ${role === undefined ? "" : `the role ${role} and `}a min_count of ${minimum}.`
      );
    }),
});
