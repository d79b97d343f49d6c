// Stops a run that could not end with HPCC running, before it touches anything, and gives the commands that repair the stack.
import * as pulumi from "@pulumi/pulumi";
import { REVISION_TAG } from "../aks/autoscaled";
import { readKubeconfig } from "../aks/kubeconfig";
import type { LiveCluster } from "../aks/live-cluster";
import type { Plan } from "../plan";
import { FEATURES, type Settings } from "../plan/features";
import type { AzureReader } from "../preflight/reader";
import { REPAIR_STATE_SCRIPT } from "../scripts/files";
import { type Call, connect } from "../scripts/kubernetes";
import { isStopped } from "../scripts/workloads";
import { connectionOf } from "../shared/script";
import { qualifiedStackName } from "../shared/stack-name";
import { type Checkpoint, nameOf, withoutRerunResume } from "../state/checkpoint";
import { adviseOnUnfinished, recreateAdvice, refreshRefusal } from "../state/remedies";
import { type Diagnostic, isError, warnings } from "../util/diagnostics";
import { parseResourceId } from "../util/resource-id";
import type { Lookup } from "./providers";

/** The engine shows a program no unfinished work, so this needs the exported state. */
export async function checkInterruptedUpdate(
  plan: Plan,
  checkpoint: Checkpoint | undefined,
  azure: AzureReader,
  via: Lookup,
): Promise<Diagnostic[]> {
  // The mocks of a unit test have no state to export.
  if (checkpoint === undefined)
    return warnings(
      pulumi.runtime.getEngine() !== undefined &&
        "`pulumi stack export` failed, so this run cannot tell whether an earlier one was left unfinished.",
    );
  if (checkpoint.resources.length === 0) return [];
  const { settings, chart } = plan;
  const stack = qualifiedStackName();
  const advice = adviseOnUnfinished(checkpoint, {
    stack,
    subscription: checkpoint.pendingCreates.length > 0 ? await azure.subscription() : "",
    repairScript: REPAIR_STATE_SCRIPT,
    dataGroup: settings.existing_storage?.resource_group,
  });
  if (advice.some(isError)) return advice;
  const settled = withoutRerunResume(checkpoint, chart.version);
  // A preview often runs where the cluster does not answer, and the update is soon enough.
  const message =
    (pulumi.runtime.isDryRun() ? undefined : await clusterRefusal(settled, settings, stack, azure, via)) ??
    refreshRefusal(checkpoint, stack);
  return message === undefined ? advice : [...advice, { message }];
}

const [CLUSTER, ACCESS, RELEASE, RESUME] = ["aks-cluster", "aks-access", "hpcc-release", "hpcc-resume"];
/** The cluster may not admit this machine until the update has run. */
const PATIENCE_MS = 10_000;

export async function clusterRefusal(
  { resources }: Checkpoint,
  settings: Settings,
  stack: string,
  azure: AzureReader,
  via: Lookup,
): Promise<string | undefined> {
  const names = resources.map(nameOf);
  const id = resources[names.indexOf(CLUSTER)]?.id;
  if (id === undefined || !settings.components.includes("aks")) return undefined;
  const live = await azure.get("cluster", id);
  const gone = live === undefined || live.provisioningState === "Deleting";
  if (gone && !names.includes(ACCESS))
    return recreateAdvice("An earlier run was killed while it deleted the cluster.", CLUSTER, stack);
  // The cluster's own lookup says what to do about one that is stopped, or was deleted by hand.
  if (live?.powerState.code !== "Running") return undefined;
  const holds = async (test: (call: Call, namespace: string) => Promise<boolean>): Promise<boolean> => {
    if (!settings.components.includes("hpcc")) return false;
    const kubeconfig = await readKubeconfig(parseResourceId(id).resourceGroup, live, settings.kubelogin_mode, via);
    const call = connect(connectionOf(kubeconfig), AbortSignal.timeout(PATIENCE_MS));
    return test(call, settings.hpcc_namespace).catch(() => false);
  };

  for (const { path, message } of FEATURES.flatMap(({ updateLock }) => updateLock?.(settings, stack) ?? []))
    if (await holds((call) => call("GET", path).then(() => true))) return message;
  if (names.includes(RELEASE))
    return names.includes(RESUME) && (await holds(isStopped))
      ? recreateAdvice("HPCC is scaled to zero, and this run would leave it so.", RESUME, stack)
      : undefined;
  return hasUnrecordedPool(live, names) || (await holds(hasRelease))
    ? recreateAdvice(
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

/** A new install takes over from a failed one, and from no other. */
async function hasRelease(call: Call, namespace: string): Promise<boolean> {
  const labels = encodeURIComponent("owner=helm,name=hpcc,status in (deployed,pending-install)");
  const { items } = (await call("GET", `/api/v1/namespaces/${namespace}/secrets?labelSelector=${labels}`)) as {
    items: unknown[];
  };
  return items.length > 0;
}
