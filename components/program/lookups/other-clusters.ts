// Two Dalis on one share corrupt it. Azure does not say who has mounted a share, but its account's firewall says which
// subnets can, and each subnet lists the nodes that run in it.
import { getClientConfig } from "@pulumi/azure-native/authorization/getClientConfig";
import { getSubnet } from "@pulumi/azure-native/network/getSubnet";
import { getStorageAccount } from "@pulumi/azure-native/storage/getStorageAccount";
import type { Deployed } from "../../state/deployed";
import type { Fault } from "../../util/diagnostics";
import { parseResourceId } from "../../util/resource-id";
import type { Settings } from "../../plan/features";
import { ifFound } from "../../shared/azure/read-back";
import { viaAzure } from "../options";

const AKS_NODE = /\/virtualMachineScaleSets\/aks-/i;
const RISK = "Two Dalis on one share corrupt it.";

/** Looks only when this update would mount Dali's share anew. */
export async function findOtherClusters(
  settings: Settings,
  deployed: Deployed,
): Promise<{ faults: Fault[]; warnings: string[] }> {
  const found = { faults: [] as Fault[], warnings: [] as string[] };
  const dali = daliAccount(settings, deployed);
  const mounted = deployed.mounts.some(({ plane, account }) => plane === "dali" && account === dali?.accountName);
  if (!dali || mounted || !settings.components.includes("hpcc")) return found;

  const rules = (await ifFound(getStorageAccount(dali, viaAzure())))?.networkRuleSet.virtualNetworkRules ?? [];
  const chosen = [settings.cluster_subnet_id ?? [], settings.infrastructure_pipeline_subnet_ids].flat();
  for (const { virtualNetworkResourceId: subnetId } of rules) {
    const admits = `Dali's account ${dali.accountName} admits the subnet ${subnetId}`;
    const groups = await nodeGroupsIn(subnetId);
    const others = groups?.filter((group) => group !== deployed.cluster?.nodeResourceGroup?.toLowerCase());
    if (others?.length === 0) continue;
    const runs = `${admits}, where another AKS cluster is running (its nodes are in ${String(others?.join(", "))}). ${RISK}`;
    if (others === undefined)
      found.warnings.push(`${admits}, which cannot be read. Make sure that no HPCC runs there. ${RISK}`);
    // A subnet that the settings name may be shared with clusters that have nothing to do with HPCC.
    else if (chosen.some((id) => id.toLowerCase() === subnetId.toLowerCase()))
      found.warnings.push(`${runs} If it runs HPCC on this account, stop now.`);
    else
      found.faults.push({
        key: settings.existing_storage ? "existing_storage" : "components",
        message: `${runs} Stop or destroy that cluster first. If it runs no HPCC, take its subnet out of the account's firewall.`,
      });
  }
  return found;
}

function daliAccount(
  { existing_storage: given }: Settings,
  { accounts }: Deployed,
): { resourceGroupName: string; accountName: string } | undefined {
  if (given) return { resourceGroupName: given.resource_group, accountName: given.dali_account };
  const own = accounts.find(({ premium }) => premium !== undefined);
  return own && { resourceGroupName: own.resourceGroup, accountName: own.name };
}

/** The resource groups of the AKS nodes in a subnet, or undefined if the deployer cannot see it. */
async function nodeGroupsIn(subnetId: string): Promise<string[] | undefined> {
  const { subscription, resourceGroup, name, childName } = parseResourceId(subnetId);
  if (subscription.toLowerCase() !== (await getClientConfig(viaAzure())).subscriptionId.toLowerCase()) return undefined;
  try {
    const subnet = await ifFound(
      getSubnet({ resourceGroupName: resourceGroup, virtualNetworkName: name, subnetName: childName }, viaAzure()),
    );
    // Azure leaves the list out of an empty subnet, whatever the SDK's type says.
    const { ipConfigurations = [] }: { ipConfigurations?: { id?: string }[] } = subnet ?? {};
    const nodes = ipConfigurations.map(({ id = "" }) => id).filter((id) => AKS_NODE.test(id));
    return [...new Set(nodes.map((id) => parseResourceId(id).resourceGroup.toLowerCase()))];
  } catch {
    return undefined;
  }
}
