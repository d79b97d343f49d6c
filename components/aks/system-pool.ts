// The system pool must be written inside the cluster, and Azure reports every other pool in that same list. After a
// refresh Pulumi would see a change there for ever; told to ignore the list, it would hide edits and resend pools
// that are gone. So the list is ignored only while the cluster's revision tag shows that nothing else has changed.
import { createHash } from "node:crypto";
import type { ManagedClusterArgs } from "@pulumi/azure-native/containerservice";
import * as pulumi from "@pulumi/pulumi";
import { type NodePool, SYSTEM_POOL } from "../model/pools";
import type { AksClusterArgs } from "./args";
import { findRunningCluster, type LiveCluster } from "./live-cluster";
import { poolProperties } from "./pools";

const REVISION_TAG = "hpcc-aks-revision";

type ClusterProperties = Omit<ManagedClusterArgs, "resourceName"> & { readonly resourceName: pulumi.Output<string> };
type LivePool = NonNullable<LiveCluster["agentPoolProfiles"]>[number];

export function withSystemPool(
  properties: ClusterProperties,
  args: AksClusterArgs,
  parent: pulumi.Resource,
): { inputs: ManagedClusterArgs; transform: pulumi.ResourceTransform } {
  const [pool] = args.pools;
  if (pool === undefined) throw new Error("pools is empty. Its first entry is the system pool.");
  const profile = { ...poolProperties(pool, args), name: SYSTEM_POOL, mode: "System" };
  const revision = pulumi
    .jsonStringify([properties, profile])
    .apply((json) => createHash("sha256").update(json).digest("hex").slice(0, 16));

  let upToDate = false;
  const count = pulumi
    .all([properties.resourceGroupName, properties.resourceName, args.network.subnetId, revision])
    .apply(async ([resourceGroup, name, subnetId, wanted]) => {
      const live = await findRunningCluster({ resourceGroup, name }, parent);
      const livePool = live?.agentPoolProfiles?.find((candidate) => candidate.name === SYSTEM_POOL);
      if (livePool) refuseImpossibleEdit(livePool, pool, subnetId);
      upToDate = live?.tags?.[REVISION_TAG] === wanted && live.provisioningState === "Succeeded";
      // The autoscaler owns the count: send back what it chose.
      return Math.min(Math.max(livePool?.count ?? 0, pool.minCount), pool.maxCount);
    });

  return {
    inputs: {
      ...properties,
      tags: { ...args.tags, [REVISION_TAG]: revision },
      agentPoolProfiles: [{ ...profile, count }],
    },
    // The engine calls this after the inputs, and so `count`, have resolved.
    transform: ({ props, opts }) =>
      upToDate
        ? { props, opts: { ...opts, ignoreChanges: [...(opts.ignoreChanges ?? []), "agentPoolProfiles"] } }
        : undefined,
  };
}

function refuseImpossibleEdit(live: LivePool, pool: NodePool, subnetId: string): void {
  const zones = (list: readonly string[] = []): string => list.toSorted().join(",") || "none";
  const fixed: [setting: string, is: string, wanted: string][] = [
    ["system_node_pool_vm_size", String(live.vmSize), pool.vmSize],
    ["system_node_pool_max_pods", String(live.maxPods), String(pool.maxPods)],
    ["availability_zones", zones(live.availabilityZones), zones(pool.zones)],
    ["cluster_subnet_id", String(live.vnetSubnetID), subnetId],
  ];
  const edits = fixed.filter(([, is, wanted]) => is.toLowerCase() !== wanted.toLowerCase());
  if (edits.length === 0) return;
  throw new pulumi.RunError(
    `Azure cannot change these on a live cluster: ${edits.map(([setting, is, wanted]) => `${setting} (${is} to ${wanted})`).join(", ")}. ` +
      "Set them back, or rebuild the cluster and keep the data: run `pulumi up` with components set to vnet,storage, then again with that setting removed.",
  );
}
