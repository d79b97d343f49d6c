import { poolsIn } from "../reading/pools";
import { resourcePolicy } from "../rule";

export const ephemeralOsDisks = resourcePolicy({
  name: "ephemeral-os-disks",
  description: "Nodes boot from their local disks.",
  check: (resource) =>
    poolsIn(resource).map(({ name, isSystem, props }) => {
      const remedy = isSystem
        ? "Set its osDiskType to Ephemeral with a transform (docs/library.md)."
        : "In node_pools, give it the disk_type Ephemeral and a size with a local disk.";
      return props.osDiskType !== "Ephemeral" && `The pool ${name} does not ask for that. ${remedy}`;
    }),
});
