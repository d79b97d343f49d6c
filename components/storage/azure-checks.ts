// The checks of storage against Azure: that existing accounts have the right layout, and that no other Dali uses them.
import { z } from "zod";
import { devices } from "../chart/planes";
import { type AzureReader, type AzureResources, canRead, idIn, orPassed } from "../preflight/reader";
import type { AzureCheck } from "../shared/feature";
import { unlessOurs } from "../state/stack-state";
import { type Diagnostic, errorsIn, warnings } from "../util/diagnostics";
import { parseResourceId } from "../util/resource-id";
import { planeAccounts, planeMounts } from "./deployed";
import { accountOf, existingAccounts } from "./existing-accounts";
import type { StorageSettings } from "./settings";

export const checkExistingStorage: AzureCheck<StorageSettings> = async ({ existing_storage: given }, { azure }) => {
  if (given === undefined) return [];
  const accounts = existingAccounts(given);
  const { resourceGroupName: group, daliProtocol = "nfs" } = accounts;
  const problems = devices(accounts.dataAccounts.length).map(async (device) => {
    const account = accountOf(accounts, device);
    const { name } = device.plane;
    const kind = device.plane.account === "dali" ? "share" : "container";
    const path = `Storage/storageAccounts/${account}/${kind === "share" ? "file" : "blob"}Services/default/${kind}s/${name}`;
    const found: AzureResources["share"] | undefined = await azure.get(kind, await idIn(azure, group, path));
    if (!found) return `The group ${group} has no account ${account} with a ${kind} named ${name}. Check the names.`;
    const protocol = (found.enabledProtocols ?? "SMB").toLowerCase();
    return (
      kind === "share" &&
      protocol !== daliProtocol &&
      `Dali's share uses ${protocol}. Set dali_protocol to ${protocol}.`
    );
  });
  const errors = errorsIn("existing_storage", ...(await Promise.all(problems)));
  return orPassed(errors, `The accounts in ${group} hold every share and container.`);
};

const AKS_NODE = /\/virtualMachineScaleSets\/aks-/i;
const RISK = "Two Dalis on one share corrupt it.";

/**
 * Azure does not say who has mounted a share, but its account's firewall says which subnets can, and each subnet lists
 * its nodes. This looks only when the update would mount Dali's share for the first time.
 */
export const checkOtherClusters: AzureCheck<StorageSettings> = async (settings, { azure, state }) => {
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
    const groups = await nodeGroupsIn(azure, subnetId).catch(() => undefined);
    const others = groups?.filter((group) => group !== cluster?.nodeResourceGroup.toLowerCase());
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
};

/** The resource groups of the AKS nodes in a subnet, or undefined if the deployer cannot see it. */
async function nodeGroupsIn(azure: AzureReader, subnetId: string): Promise<string[] | undefined> {
  if (!(await canRead(azure, subnetId))) return undefined;
  const { ipConfigurations = [] } = (await azure.get("subnet", subnetId)) ?? {};
  const nodes = ipConfigurations.map(({ id = "" }) => id).filter((id) => AKS_NODE.test(id));
  return [...new Set(nodes.map((id) => parseResourceId(id).resourceGroup.toLowerCase()))];
}
