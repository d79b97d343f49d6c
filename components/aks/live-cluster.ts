import {
  getManagedCluster,
  type GetManagedClusterResult,
} from "@pulumi/azure-native/containerservice/getManagedCluster";
import type * as pulumi from "@pulumi/pulumi";
import { recreateAdvice } from "../state/remedies";
import type { ResourceId } from "../util/resource-id";
import { failRun } from "../shared/fail-run";
import { ifFound } from "../shared/azure/read-back";
import { qualifiedStackName } from "../shared/stack-name";

export type LiveCluster = GetManagedClusterResult;
export type LivePool = NonNullable<LiveCluster["agentPoolProfiles"]>[number];
type ClusterName = Pick<ResourceId, "resourceGroup" | "name">;

export function livePool(cluster: LiveCluster | undefined, name: string): LivePool | undefined {
  return cluster?.agentPoolProfiles?.find((pool) => pool.name === name);
}

/** The cluster as Azure has it now, if it has it. A stopped one accepts no change, so that ends the run. */
export async function findRunningCluster(
  { resourceGroup, name }: ClusterName,
  parent: pulumi.Resource,
): Promise<LiveCluster | undefined> {
  const cluster = await ifFound(
    getManagedCluster({ resourceGroupName: resourceGroup, resourceName: name }, { parent }),
  );
  if (cluster?.powerState.code === "Stopped") {
    failRun(
      `The cluster ${name} is stopped. Start it, then run this again:\n  az aks start --resource-group ${resourceGroup} --name ${name}`,
    );
  }
  return cluster;
}

/** @param resource The cluster's name in Pulumi. */
export async function readRunningCluster(
  id: ClusterName,
  resource: string,
  parent: pulumi.Resource,
): Promise<LiveCluster> {
  const cause = `The cluster ${id.name} was deleted outside Pulumi, or by a run that was killed.`;
  return (await findRunningCluster(id, parent)) ?? failRun(recreateAdvice(cause, resource, qualifiedStackName()));
}
