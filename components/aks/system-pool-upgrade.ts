// AKS refuses a new version for one pool in the cluster's own request, and the provider refuses an AgentPool for a pool
// that exists. A template deployment may write one, with Pulumi's own sign-in; deleting it deletes only its record.
import { Deployment } from "@pulumi/azure-native/resources/deployment";
import * as pulumi from "@pulumi/pulumi";
import { SYSTEM_POOL } from "../nodes/pools";
import type { Cluster } from "../shared/azure/cluster";
import type { GroupContext } from "../shared/azure/resource-group";
import { ignoreWhile } from "../shared/inputs";
import type { AksClusterArgs } from "./args";
import { type LiveCluster, livePool } from "./live-cluster";
import { isOlder, wantedVersion } from "./pool-properties";

const READ_ONLY = ["name", "provisioningState", "currentOrchestratorVersion", "nodeImageVersion", "eTag", "status"];

const NOTHING = {
  $schema: "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
  contentVersion: "1.0.0.0",
  resources: [],
};

/** The pool is a parameter, because a template would evaluate a label or tag that starts with a bracket. */
const WRITE_POOL = {
  ...NOTHING,
  parameters: { name: { type: "string" }, pool: { type: "object" } },
  resources: [
    {
      type: "Microsoft.ContainerService/managedClusters/agentPools",
      apiVersion: "2025-09-01",
      name: "[parameters('name')]",
      properties: "[parameters('pool')]",
    },
  ],
};

/** Takes the system pool to the cluster's version, after the control plane. A pool that has that version is left alone. */
export function upgradeSystemPool(context: GroupContext, cluster: Cluster, args: AksClusterArgs): pulumi.Resource {
  const { name, parent, group, inGroup } = context;
  const upgrade = pulumi.all([cluster.live, wantedVersion(args)]).apply(([live, version]) => upgradeOf(live, version));
  const properties = upgrade.apply((needed) => ({ mode: "Incremental" as const, template: NOTHING, ...needed }));
  const isDone = upgrade.apply((needed) => !needed);
  return new Deployment(
    `${name}-system-pool-upgrade`,
    { resourceGroupName: group.name, deploymentName: "system-pool-upgrade", tags: inGroup.tags, properties },
    // Any update would deploy the last template again, with the pool as it was then.
    { parent, transforms: [ignoreWhile(isDone, ["properties", "tags"])] },
  );
}

/** The pool as Azure has it now, with the new version, which is what `az aks nodepool upgrade` sends. */
function upgradeOf(live: LiveCluster, version: string): object | undefined {
  const pool = livePool(live, SYSTEM_POOL);
  if (!pool) return undefined;
  const behind = isOlder(pool.currentOrchestratorVersion, version);
  // A pool whose upgrade failed half way may report the new version already.
  if (!behind && pool.provisioningState !== "Failed") return undefined;
  const settings = Object.fromEntries(Object.entries(pool).filter(([key]) => !READ_ONLY.includes(key)));
  return {
    // A cluster that is built again has the same name, and may need the very same upgrade.
    template: { ...WRITE_POOL, metadata: { cluster: live.resourceUID } },
    parameters: {
      name: { value: `${live.name}/${SYSTEM_POOL}` },
      pool: { value: { ...settings, orchestratorVersion: behind ? version : pool.currentOrchestratorVersion } },
    },
  };
}
