// The edits that Azure refuses on a live cluster. `deploy` and `hpcc-aks doctor` name the settings behind them, and the
// component names its arguments.
import { KUBERNETES_SUPPORT, minorVersion } from "../chart/versions";
import { givesWay, supportsOfGroup } from "../guard/holding";
import { type NodePool, SYSTEM_POOL } from "../nodes/pools";
import { type AzureResources, orPassed } from "../preflight/reader";
import type { AzureCheck } from "../shared/feature";
import { deployedGroup } from "../state/stack-state";
import { networkHoldings } from "../vnet/deployed";
import { deployedClusterId } from "./holdings";
import type { ClusterSettings } from "./settings";

export const minorNumber = (version: string): number => Number(version.split(".")[1]);

const OLDEST_SUPPORTED = Math.min(...Object.keys(KUBERNETES_SUPPORT).map(minorNumber));

/**
 * Why AKS would refuse to take a cluster to a version, and how to get there: azure-aks-docs, supported-kubernetes-versions.md.
 * A lower patch is accepted, because it is only the least that may run. Skips between long-term versions need the
 * Premium tier, which no setting chooses.
 */
export function kubernetesStepRefusal(
  wanted: string,
  { running, resourceGroup, name }: { running: string; resourceGroup: string; name: string },
): string | undefined {
  const next = minorNumber(running) + 1;
  const step = minorNumber(wanted) - minorNumber(running);
  if (step === 0) return undefined;
  if (step < 0)
    return `The cluster runs ${running}, and Kubernetes cannot go down. Set it to ${minorVersion(running)}, also if AKS or someone else upgraded the cluster.`;
  // AKS allows this one skip only for the control plane and all pools in one request, and an update makes several.
  if (next < OLDEST_SUPPORTED) {
    const cluster = `--resource-group ${resourceGroup} --name ${name}`;
    return (
      `The cluster runs ${running}, and 1.${next} is out of support too. AKS takes it only to its oldest supported version, with all pools at once. ` +
      `Find that with \`az aks get-upgrades ${cluster}\`, run \`az aks upgrade ${cluster} --kubernetes-version VERSION\`, and set this to the same.`
    );
  }
  return step > 1
    ? `The cluster runs ${running}, and AKS goes up one minor version at a time. Set it to 1.${next} and run \`pulumi up\`, then raise it again.`
    : undefined;
}

type FixedProperty = "vmSize" | "maxPods" | "zones" | "subnetId";

/**
 * @param wanted Its `subnetId` is left out if it is not known yet.
 * @param words What the message calls each property, and how it says to rebuild.
 */
export function systemPoolRefusal(
  live: AzureResources["cluster"],
  wanted: NodePool & { readonly subnetId?: string },
  words: Readonly<Record<FixedProperty | "rebuild", string>>,
): string | undefined {
  const pool = live.agentPoolProfiles?.find(({ name }) => name === SYSTEM_POOL);
  if (pool === undefined) return undefined;
  const zones = (list: readonly string[] = []): string => list.toSorted().join(",") || "none";
  const fixed: [FixedProperty, is: string, wanted: string][] = [
    ["vmSize", String(pool.vmSize), wanted.vmSize],
    ["maxPods", String(pool.maxPods), String(wanted.maxPods)],
    ["zones", zones(pool.availabilityZones), zones(wanted.zones)],
    ["subnetId", String(pool.vnetSubnetID), wanted.subnetId ?? String(pool.vnetSubnetID)],
  ];
  const edits = fixed
    .filter(([, is, next]) => is.toLowerCase() !== next.toLowerCase())
    .map(([property, is, next]) => `${words[property]} (${is} to ${next})`);
  if (edits.length === 0) return undefined;
  return `Azure cannot change these on a live cluster: ${edits.join(", ")}. Set them back, or rebuild the cluster and keep the data: ${words.rebuild}.`;
}

const SETTING_WORDS = {
  vmSize: "system_node_pool_vm_size",
  maxPods: "system_node_pool_max_pods",
  zones: "availability_zones",
  subnetId: "cluster_subnet_id",
  rebuild: "run `pulumi up` with components set to vnet,storage, then again with that setting removed",
};

/** It asks Azure, since the state knows nothing of an upgrade that AKS or a person made. */
export const checkClusterEdits: AzureCheck<ClusterSettings> = async (settings, { azure, state, capacity }) => {
  const group = deployedGroup(state, "AksCluster", "aks");
  const id = await deployedClusterId(state, azure);
  if (!group || id === undefined || !settings.components.includes("aks")) return [];
  // In another resource group it is a new cluster, which may have any properties.
  if (Object.values(supportsOfGroup(settings, group)).some(givesWay)) return [];
  const live = await azure.get("cluster", id);
  if (live === undefined) return [];
  const { name } = live;
  const value = settings.kubernetes_version;
  const running = live.currentKubernetesVersion;
  const step = kubernetesStepRefusal(value, { running, resourceGroup: group.name, name });
  const [system] = capacity?.pools ?? [];
  // A network that the stack has made either stays, or takes the cluster with it.
  const subnetId =
    settings.cluster_subnet_id ?? (networkHoldings(settings, state).length > 0 ? undefined : "a new one");
  const pool = system && systemPoolRefusal(live, { ...system, subnetId }, SETTING_WORDS);
  const errors = [
    ...(step === undefined ? [] : [{ key: "kubernetes_version", value, message: step }]),
    ...(pool === undefined ? [] : [{ message: pool }]),
  ];
  return orPassed(errors, `Azure can change ${name} as the settings ask.`);
};
