import type { AgentPoolArgs } from "@pulumi/azure-native/containerservice";
import { type NodePool, poolLabel, ROLE_LABEL, SURGE_PERCENT } from "../nodes/pools";
import { daliDrainMinutes } from "../chart/drain";
import type { AksClusterArgs } from "./args";
import type { EditableSettings } from "./autoscaled";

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
