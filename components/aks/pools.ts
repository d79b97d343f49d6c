import { AgentPool } from "@pulumi/azure-native/containerservice/agentPool";
import type * as pulumi from "@pulumi/pulumi";
import { azurePoolName } from "../nodes/pools";
import type { Cluster } from "../shared/azure/cluster";
import type { GroupContext } from "../shared/azure/resource-group";
import type { AksClusterArgs } from "./args";
import { autoscaled } from "./autoscaled";
import { livePool } from "./live-cluster";
import { poolProperties, versionToSend, wantedVersion } from "./pool-properties";
import { upgradeSystemPool } from "./system-pool-upgrade";

/** A pool's power state follows the cluster's, which a refresh may find stopped. */
const CHANGED_BY_AKS = ["count", "orchestratorVersion", "powerState"];

/** Makes the user pools, after any upgrade of the system pool. `forServices` are those with pods that always run. */
export function createPools(
  context: GroupContext,
  cluster: Cluster,
  args: AksClusterArgs,
): Record<"all" | "forServices", pulumi.Resource[]> & { byName: Record<string, AgentPool> } {
  const version = wantedVersion(args);
  const all = [upgradeSystemPool(context, cluster, args)];
  const forServices: pulumi.Resource[] = [];
  const byName: Record<string, AgentPool> = {};
  for (const pool of args.pools.slice(1)) {
    const agentPoolName = azurePoolName(pool);
    const wanted = { ...poolProperties(pool, args), orchestratorVersion: version, mode: "User" };
    const live = cluster.live.apply((now) => livePool(now, agentPoolName) ?? {});
    const running = cluster.live.apply(
      (now): string | undefined =>
        livePool(now, agentPoolName)?.currentOrchestratorVersion ?? now.currentKubernetesVersion,
    );
    const { tags, count, transform } = autoscaled(wanted, { ...wanted, tags: args.tags }, live, CHANGED_BY_AKS);
    const place = { resourceGroupName: context.group.name, resourceName: cluster.resource.name, agentPoolName };
    const resource = new AgentPool(
      `${context.name}-pool-${agentPoolName}`,
      { ...wanted, ...place, orchestratorVersion: versionToSend(version, running), tags, count },
      // AKS refuses two operations at once. Waiting for every earlier pool also orders the deletion of any two.
      { parent: context.parent, dependsOn: [...all], deletedWith: cluster.resource, transforms: [transform] },
    );
    all.push(resource);
    byName[pool.name] = resource;
    if (pool.role !== "thor" && pool.role !== "general") forServices.push(resource);
  }
  return { all, forServices, byName };
}
