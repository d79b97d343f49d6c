import type { ManagedClusterArgs } from "@pulumi/azure-native/containerservice";
import * as pulumi from "@pulumi/pulumi";
import { type NodePool, SYSTEM_POOL } from "../nodes/pools";
import { halt } from "../shared/halt";
import { type Wording, wordingOf } from "../shared/wording";
import type { AksClusterArgs } from "./args";
import { autoscaled } from "./autoscaled";
import { refuseImpossibleUpgrade, versionToSend, wantedVersion } from "./kubernetes-version";
import { findRunningCluster, type LivePool, livePool } from "./live-cluster";
import { poolProperties } from "./pool-properties";

type ClusterProperties = Omit<ManagedClusterArgs, "resourceName"> & { readonly resourceName: pulumi.Output<string> };

/** Completes a cluster's inputs with its version and its system pool, which Azure requires to be written inside it. */
export function withSystemPool(
  properties: ClusterProperties,
  args: AksClusterArgs,
  parent: pulumi.Resource,
): { inputs: ManagedClusterArgs; transform: pulumi.ResourceTransform } {
  const [pool] = args.pools;
  if (pool === undefined) throw new Error("pools is empty. Its first entry is the system pool.");
  const version = wantedVersion(args);
  // It names no version, or AKS would refuse an upgrade unless every other pool were written here too.
  const profile = { ...poolProperties(pool, args), name: SYSTEM_POOL, mode: "System" };
  const live = pulumi
    .all([properties.resourceGroupName, properties.resourceName, args.network.subnetId, version])
    .apply(async ([resourceGroup, name, subnetId, wanted]) => {
      const cluster = await findRunningCluster({ resourceGroup, name }, parent);
      const system = livePool(cluster, SYSTEM_POOL);
      if (system) refuseImpossibleEdit(system, pool, subnetId, wordingOf(parent));
      if (cluster)
        refuseImpossibleUpgrade(wanted, { running: cluster.currentKubernetesVersion, resourceGroup, name }, parent);
      return {
        ...system,
        tags: cluster?.tags,
        provisioningState: cluster?.provisioningState,
        running: cluster?.currentKubernetesVersion,
      };
    });
  const wanted = { ...properties, version, profile, tags: args.tags };
  const { tags, count, transform } = autoscaled(profile, wanted, live, ["agentPoolProfiles", "kubernetesVersion"]);
  const kubernetesVersion = versionToSend(version, live.running);
  return { inputs: { ...properties, kubernetesVersion, tags, agentPoolProfiles: [{ ...profile, count }] }, transform };
}

function refuseImpossibleEdit(live: LivePool, pool: NodePool, subnetId: string, words: Wording): void {
  const zones = (list: readonly string[] = []): string => list.toSorted().join(",") || "none";
  const fixed: [setting: string, is: string, wanted: string][] = [
    [words.systemVmSize, String(live.vmSize), pool.vmSize],
    [words.systemMaxPods, String(live.maxPods), String(pool.maxPods)],
    [words.systemZones, zones(live.availabilityZones), zones(pool.zones)],
    [words.subnetId, String(live.vnetSubnetID), subnetId],
  ];
  const edits = fixed.filter(([, is, wanted]) => is.toLowerCase() !== wanted.toLowerCase());
  if (edits.length === 0) return;
  halt(
    `Azure cannot change these on a live cluster: ${edits.map(([setting, is, wanted]) => `${setting} (${is} to ${wanted})`).join(", ")}. ` +
      `Set them back, or rebuild the cluster and keep the data: ${words.rebuild}.`,
  );
}
