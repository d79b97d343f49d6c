import { poolsIn } from "../reading/pools";
import { resourcePolicy } from "../rule";

export const userNodeCount = resourcePolicy<{ minimum: number }>({
  name: "user-node-count",
  description: "A pool that always runs keeps enough nodes to lose one during an upgrade.",
  options: { minimum: { type: "integer", minimum: 1, default: 3 } },
  check: (resource, { minimum }) =>
    poolsIn(resource).map(({ name, isSystem, fewestNodes }) => {
      const onDemand = fewestNodes === 0;
      return (
        !isSystem &&
        !onDemand &&
        !(fewestNodes >= minimum) &&
        `The pool ${name} can have fewer than ${minimum} nodes. In node_pools, give it a min_count of ${minimum}.`
      );
    }),
});
