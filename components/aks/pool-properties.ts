// What the system pool and the user pools have in common.
import type { AgentPoolArgs } from "@pulumi/azure-native/containerservice";
import * as pulumi from "@pulumi/pulumi";
import { daliDrainMinutes } from "../chart/drain";
import { DEFAULT_KUBERNETES, minorVersion } from "../chart/versions";
import { type NodePool, poolLabel, ROLE_LABEL, SURGE_PERCENT } from "../nodes/pools";
import type { AksClusterArgs } from "./args";
import type { EditableSettings } from "./autoscaled";
import { minorNumber } from "./impossible-edits";

type PoolProperties = Omit<AgentPoolArgs, "resourceGroupName" | "resourceName"> &
  EditableSettings &
  Pick<NodePool, "minCount" | "maxCount">;

export function poolProperties(pool: NodePool, args: AksClusterArgs): PoolProperties {
  const { network, tags } = args;
  const drain = pool.role === "services" && { drainTimeoutInMinutes: args.daliDrainMinutes ?? daliDrainMinutes() };
  return {
    type: "VirtualMachineScaleSets",
    osType: "Linux",
    osSKU: pool.osSku ?? "Ubuntu",
    vmSize: pool.vmSize,
    vnetSubnetID: network.subnetId,
    enableAutoScaling: true,
    minCount: pool.minCount,
    maxCount: pool.maxCount,
    maxPods: pool.maxPods,
    availabilityZones: pool.zones?.length ? pool.zones.toSorted() : undefined,
    osDiskType: pool.diskType,
    osDiskSizeGB: pool.diskSizeGb,
    // HPCC's pods select their nodes by this label.
    nodeLabels: { ...pool.labels, [ROLE_LABEL]: poolLabel(pool) },
    nodeTaints: [...(pool.taints ?? [])],
    tags,
    ...(pool.spot === true
      ? { scaleSetPriority: "Spot", scaleSetEvictionPolicy: "Delete", spotMaxPrice: -1 }
      : { upgradeSettings: { maxSurge: `${SURGE_PERCENT}%`, ...drain } }),
  };
}

const patchOf = (version: string): number => Number(version.split(".")[2] ?? 0);

export const wantedVersion = ({ kubernetesVersion }: AksClusterArgs): pulumi.Input<string> =>
  kubernetesVersion ?? DEFAULT_KUBERNETES;

export function isOlder(version: string, than: string): boolean {
  return (minorNumber(version) - minorNumber(than) || patchOf(version) - patchOf(than)) < 0;
}

/**
 * AKS installs patches by itself, so the wanted version is the least that may run. To AKS, `1.36` means whichever patch
 * runs, but `1.36.2` would be a downgrade once that is 1.36.5.
 */
export function versionToSend(
  version: pulumi.Input<string>,
  running: pulumi.Output<string | undefined>,
): pulumi.Output<string> {
  const atLeast = (wanted: string): pulumi.Output<string> =>
    running.apply((now = wanted) => (isOlder(wanted, now) ? now : wanted));
  return pulumi
    .output(version)
    .apply((wanted) => (wanted === minorVersion(wanted) ? pulumi.output(wanted) : atLeast(wanted)));
}
