// Two Dalis on one share corrupt it. Azure does not say who has mounted a share, but its account's firewall says which
// subnets can, and each subnet lists the nodes that run in it.
import { z } from "zod";
import { type AzureReader, canRead, idIn } from "../preflight/reader";
import type { Surroundings } from "../shared/feature";
import { unlessOurs } from "../state/stack-state";
import { type Diagnostic, warnings } from "../util/diagnostics";
import { parseResourceId } from "../util/resource-id";
import { planeAccounts, planeMounts } from "./deployed";
import type { StorageSettings } from "./settings";

const AKS_NODE = /\/virtualMachineScaleSets\/aks-/i;
const RISK = "Two Dalis on one share corrupt it.";

/** It looks only when this update would mount Dali's share anew. */
export async function checkOtherClusters(
  settings: StorageSettings,
  { azure, state }: Surroundings,
): Promise<Diagnostic[]> {
  const given = settings.existing_storage;
  const own = planeAccounts(state).find(({ captured: [role] }) => role === "dali");
  const dali = given
    ? { group: given.resource_group, name: given.dali_account }
    : own && { group: own.group.name, name: own.name };
  const isMounted = planeMounts(state).some(({ plane, account }) => plane === "dali" && account === dali?.name);
  if (!dali || isMounted || !settings.components.includes("hpcc")) return [];

  const account = await azure.get("account", await idIn(azure, dali.group, `Storage/storageAccounts/${dali.name}`));
  const [cluster] = state.find("AksCluster/ManagedCluster", "aks-cluster", z.object({ nodeResourceGroup: z.string() }));
  const chosen = [settings.cluster_subnet_id ?? [], settings.infrastructure_pipeline_subnet_ids].flat();
  const rules = account?.networkRuleSet?.virtualNetworkRules ?? [];
  const found = rules.map(async ({ virtualNetworkResourceId: subnetId }): Promise<Diagnostic[]> => {
    const admits = `Dali's account ${dali.name} admits the subnet ${subnetId}`;
    const others = (await nodeGroupsIn(azure, subnetId))?.filter(
      (group) => group !== cluster?.nodeResourceGroup.toLowerCase(),
    );
    if (others === undefined)
      return warnings(`${admits}, which cannot be read. Make sure that no HPCC runs there. ${RISK}`);
    if (others.length === 0) return [];
    const runs = `${admits}, where another AKS cluster is running (its nodes are in ${others.join(", ")}). ${RISK}`;
    // A subnet that the settings name may be shared with clusters that have nothing to do with HPCC.
    if (chosen.some((id) => id.toLowerCase() === subnetId.toLowerCase()))
      return warnings(`${runs} If it runs HPCC on this account, stop now.`);
    const message = `${runs} Stop or destroy that cluster first. If it runs no HPCC, take its subnet out of the account's firewall.`;
    return [unlessOurs(state, { key: given ? "existing_storage" : "components", message })];
  });
  return (await Promise.all(found)).flat();
}

/** The resource groups of the AKS nodes in a subnet, or undefined if the deployer cannot see it. */
async function nodeGroupsIn(azure: AzureReader, subnetId: string): Promise<string[] | undefined> {
  if (!(await canRead(azure, subnetId))) return undefined;
  try {
    const { ipConfigurations = [] } = (await azure.get("subnet", subnetId)) ?? {};
    const nodes = ipConfigurations.map(({ id = "" }) => id).filter((id) => AKS_NODE.test(id));
    return [...new Set(nodes.map((id) => parseResourceId(id).resourceGroup.toLowerCase()))];
  } catch {
    return undefined;
  }
}
