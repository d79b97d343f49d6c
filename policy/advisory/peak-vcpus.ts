import type { PolicyResource } from "@pulumi/policy";
import { findVmSize } from "../../components/nodes/vm-sizes";
import { CLUSTER, POOL } from "../reading/kinds";
import { type Pool, readPools } from "../reading/pools";
import { ofKind, readResource } from "../reading/resource";
import { stackPolicy } from "../reading/rule";
import { asText, getIgnoringCase } from "../reading/values";

export const peakVcpus = stackPolicy<{ ceiling: number; coresBySize: Record<string, number> }>({
  name: "peak-vcpus",
  description: "With every pool at its largest, the stack stays under a ceiling of vCPUs.",
  options: {
    ceiling: { type: "integer", minimum: 1, default: 128 },
    coresBySize: {
      type: "object",
      additionalProperties: { type: "integer", minimum: 1 },
      default: {},
      description: "The cores of VM sizes that the built-in table lacks.",
    },
  },
  waivable: false,
  check(resources, { ceiling, coresBySize }) {
    const pools = everyPool(resources).map(({ name, props, mostNodes }) => {
      const size = asText(props.vmSize);
      return { name, vcpus: mostNodes * Number(getIgnoringCase(coresBySize, size) ?? findVmSize(size)?.cores) };
    });
    const counted = pools.filter(({ vcpus }) => !Number.isNaN(vcpus));
    const peak = counted.reduce((sum, { vcpus }) => sum + vcpus, 0);
    const messages = pools
      .filter((pool) => !counted.includes(pool))
      .map(({ name }) => `Pool ${name} cannot be counted. Give this rule its size's cores in "coresBySize".`);
    if (peak > ceiling) {
      messages.push(
        `The pools can grow to ${peak} vCPUs (${counted.map(({ name, vcpus }) => `${name} ${vcpus}`).join(", ")}), over the ` +
          `ceiling of ${ceiling}. Lower thor_num_workers, thor_max_jobs, the figures in thor_clusters and roxie_clusters, ` +
          `or aks_max_node_count; or raise this rule's "ceiling".`,
      );
    }
    return messages.map((message) => ({ message }));
  },
});

function everyPool(resources: readonly PolicyResource[]): Pool[] {
  const separate = ofKind(resources, POOL);
  const inline = ofKind(resources, CLUSTER).flatMap((cluster) => {
    // Azure also reports separate pools inside their cluster, where the state keeps them even after they are deleted.
    const hasSeparate = separate.some(({ dependencies }) => dependencies.some(({ urn }) => urn === cluster.urn));
    return readPools(readResource(cluster)).filter(({ isSystem }) => isSystem || !hasSeparate);
  });
  return [...inline, ...separate.map(readResource).flatMap(readPools)];
}
