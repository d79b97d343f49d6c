// Compares the live cluster with the state, for the differences that no `pulumi up` would repair.
import { getManagedCluster } from "@pulumi/azure-native/containerservice/getManagedCluster";
import { REVISION_TAG } from "../../aks/autoscaled";
import { readKubeconfig } from "../../aks/kubeconfig";
import type { LiveCluster } from "../../aks/live-cluster";
import { restoreMarkIn } from "../../features/backup/plan";
import { type Checkpoint, nameOf } from "../../state/checkpoint";
import { remake } from "../../state/remedies";
import { parseResourceId } from "../../util/resource-id";
import type { Settings } from "../../plan/features";
import { type Call, connect } from "../../scripts/kubernetes";
import { isStopped } from "../../scripts/workloads";
import { ifFound } from "../../shared/azure/read-back";
import { connectionOf } from "../../shared/script";
import { viaAzure } from "../options";

const [CLUSTER, ACCESS, RELEASE, RESUME] = ["aks-cluster", "aks-access", "hpcc-release", "hpcc-resume"];
/** The cluster may not admit this machine until the update has run. */
const PATIENCE_MS = 10_000;

export async function clusterRefusal(
  { resources }: Checkpoint,
  settings: Settings,
  stack: string,
): Promise<string | undefined> {
  const names = resources.map(nameOf);
  const id = resources[names.indexOf(CLUSTER)]?.id;
  if (id === undefined || !settings.components.includes("aks")) return undefined;
  const { resourceGroup, name } = parseResourceId(id);
  const live = await ifFound(getManagedCluster({ resourceGroupName: resourceGroup, resourceName: name }, viaAzure()));
  const gone = live === undefined || live.provisioningState === "Deleting";
  if (gone && !names.includes(ACCESS))
    return remake("An earlier run was killed while it deleted the cluster.", CLUSTER, stack);
  // The cluster's own lookup says what to do about one that is stopped, or was deleted by hand.
  if (live?.powerState.code !== "Running") return undefined;
  const holds = async (test: (call: Call, namespace: string) => Promise<boolean>): Promise<boolean> => {
    if (!settings.components.includes("hpcc")) return false;
    const kubeconfig = await readKubeconfig(resourceGroup, live, settings.kubelogin_mode, viaAzure());
    const call = connect(connectionOf(kubeconfig), AbortSignal.timeout(PATIENCE_MS));
    return test(call, settings.hpcc_namespace).catch(() => false);
  };

  if (await holds(isRestoring))
    return `A restore is unfinished, so HPCC must not start. Run \`hpcc-aks restore --stack ${stack}\` first.`;
  if (names.includes(RELEASE))
    return names.includes(RESUME) && (await holds(isStopped))
      ? remake("HPCC is scaled to zero, and this run would leave it so.", RESUME, stack)
      : undefined;
  return hasUnrecordedPool(live, names) || (await holds(hasRelease))
    ? remake(
        "The cluster has a node pool or Helm release that is not in the Pulumi state, as after an interrupted destroy.",
        CLUSTER,
        stack,
      )
    : undefined;
}

function hasUnrecordedPool({ agentPoolProfiles = [] }: LiveCluster, names: readonly string[]): boolean {
  return agentPoolProfiles.some(
    ({ name, mode, tags = {}, provisioningState }) =>
      mode === "User" &&
      REVISION_TAG in tags &&
      provisioningState === "Succeeded" &&
      !names.includes(`aks-pool-${name}`),
  );
}

async function isRestoring(call: Call, namespace: string): Promise<boolean> {
  await call("GET", restoreMarkIn(namespace).path);
  return true;
}

/** A new install takes over from a failed one, and from no other. */
async function hasRelease(call: Call, namespace: string): Promise<boolean> {
  const labels = encodeURIComponent("owner=helm,name=hpcc,status in (deployed,pending-install)");
  const { items } = (await call("GET", `/api/v1/namespaces/${namespace}/secrets?labelSelector=${labels}`)) as {
    items: unknown[];
  };
  return items.length > 0;
}
