// A node pool, its name in Azure, and the label and taints that bring pods to it.
import { shortHash } from "../util/digest";

export const POOL_ROLES = ["services", "thor", "roxie", "spray", "general"] as const;
export type PoolRole = (typeof POOL_ROLES)[number];
/** The most nodes that AKS puts in one pool. */
export const POOL_NODE_LIMIT = 1000;

export const ROLE_LABEL = "hpcc-role";
export const SYSTEM_POOL = "system";
export const SPOT_LABEL = "kubernetes.azure.com/scalesetpriority";
/** AKS puts it on every spot pool. */
export const SPOT_TAINT = `${SPOT_LABEL}=spot:NoSchedule`;

/** The system pool, or a user pool. */
export interface NodePool {
  /** Up to 8 letters and digits. */
  readonly name: string;
  /** Which pods run here. */
  readonly role: PoolRole | "system";
  /** The one Thor or Roxie that runs here. Without it, the pool runs the engines of its role that have no pool of their own. */
  readonly engine?: string;
  /** Such as `Standard_D4ds_v6`. */
  readonly vmSize: string;
  /** The fewest nodes that the autoscaler leaves. */
  readonly minCount: number;
  /** The most nodes that the autoscaler starts. */
  readonly maxCount: number;
  /** The most pods on each node. */
  readonly maxPods: number;
  /** The availability zones to spread over. */
  readonly zones?: readonly string[];
  /** The size of each node's OS disk. */
  readonly diskSizeGb?: number;
  /** `Ephemeral` puts the OS disk on the VM's local disk. */
  readonly diskType?: "Managed" | "Ephemeral";
  /** The nodes' Linux distribution. The default is Ubuntu. */
  readonly osSku?: "Ubuntu" | "AzureLinux";
  /** Spot nodes, which Azure may take back at any time. */
  readonly spot?: boolean;
  /** Kubernetes labels for the nodes. */
  readonly labels?: Readonly<Record<string, string>>;
  /** Each is `key=value:Effect`. */
  readonly taints?: readonly string[];
}

/** The value of a pool's `hpcc-role` label. All pools use this one key, because the chart merges node selectors by key. */
export function poolLabel({ role, engine }: Pick<NodePool, "role" | "engine">): string {
  return engine === undefined ? role : `${role}-${engine}`;
}

/** The label that some pods select: that of their engine's own pool, or else of their role's pools, or else `services`. */
export function choosePoolLabel(
  role: PoolRole,
  engine: string | undefined,
  pools: readonly Pick<NodePool, "role" | "engine">[],
): string {
  const labels = pools.map(poolLabel);
  return [poolLabel({ role, engine }), role].find((label) => labels.includes(label)) ?? "services";
}

/** The name in Azure. It changes with any property that Azure cannot edit, so that a replacement is created before the old pool is deleted. */
export function azurePoolName(pool: Omit<NodePool, "minCount" | "maxCount">): string {
  const { vmSize, maxPods, zones = [], diskSizeGb, diskType, osSku = "Ubuntu", spot = false } = pool;
  return (
    pool.name + shortHash(JSON.stringify([vmSize, maxPods, zones.toSorted(), diskSizeGb, diskType, osSku, spot]), 4)
  );
}

/** Extra nodes while a pool is upgraded. Spot pools take none. */
export const SURGE_PERCENT = 10;
export function surgeNodes(pool: NodePool): number {
  return pool.spot === true ? 0 : Math.ceil((pool.maxCount * SURGE_PERCENT) / 100);
}
