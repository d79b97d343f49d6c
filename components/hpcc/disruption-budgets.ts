import { PodDisruptionBudget } from "@pulumi/kubernetes/policy/v1";
import { roxiePodSelector } from "../chart/placements";
import type { ReleaseContext } from "./args";

/** A drain takes one pod of a Roxie at a time, so each channel keeps a replica. The chart has no such budget. */
export function createDisruptionBudgets({ name, namespace, kubernetes, args: { roxies = [] } }: ReleaseContext): void {
  for (const roxie of roxies.filter(({ replicas }) => replicas > 1)) {
    new PodDisruptionBudget(
      `${name}-${roxie.name}-budget`,
      {
        metadata: { name: roxie.name, namespace },
        // A pod that is not ready serves no query, and must not hold up a node's upgrade.
        spec: { selector: roxiePodSelector(roxie.name), maxUnavailable: 1, unhealthyPodEvictionPolicy: "AlwaysAllow" },
      },
      kubernetes,
    );
  }
}
