// The checks of storage against Azure: that existing accounts have the right layout, and that no other Dali uses them.
import { z } from "zod";
import { devices } from "../chart/planes";
import type { Holding } from "../guard/holding";
import { type AzureReader, type AzureResources, canRead, idIn, orPassed } from "../preflight/reader";
import type { AzureCheck, Surroundings } from "../shared/feature";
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

interface OtherCluster {
  /** Whether the settings name its subnet, which may then be shared with clusters that have nothing to do with HPCC. */
  readonly isInNamedSubnet: boolean;
  /** Undefined if the subnet cannot be read. */
  readonly nodeGroups?: readonly string[];
  readonly account: string;
  readonly subnetId: string;
}

/**
 * Azure does not say who has mounted a share, but its account's firewall says which subnets can, and each subnet lists
 * its nodes. This looks only when the update would mount Dali's share for the first time.
 */
async function otherClusters(settings: StorageSettings, { azure, state }: Surroundings): Promise<OtherCluster[]> {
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
  const found = rules.map(async ({ virtualNetworkResourceId: subnetId }) => {
    const groups = await nodeGroupsIn(azure, subnetId).catch(() => undefined);
    const nodeGroups = groups?.filter((group) => group !== cluster?.nodeResourceGroup.toLowerCase());
    const isInNamedSubnet = chosen.some((id) => id.toLowerCase() === subnetId.toLowerCase());
    return nodeGroups?.length === 0 ? [] : [{ isInNamedSubnet, nodeGroups, account: dali.name, subnetId }];
  });
  return (await Promise.all(found)).flat();
}

export const checkOtherClusters: AzureCheck<StorageSettings> = async (settings, given) =>
  (await otherClusters(settings, given)).flatMap(({ isInNamedSubnet, nodeGroups, account, subnetId }): Diagnostic[] => {
    const admits = `Dali's account ${account} admits the subnet ${subnetId}`;
    if (nodeGroups === undefined)
      return warnings(`${admits}, which cannot be read. Make sure that no HPCC runs there. ${RISK}`);
    const runs = `${admits}, where another AKS cluster is running (its nodes are in ${nodeGroups.join(", ")}). ${RISK}`;
    if (isInNamedSubnet) return warnings(`${runs} So an update needs your word that no HPCC there uses this account.`);
    const message = `${runs} Stop or destroy that cluster first. If it runs no HPCC, take its subnet out of the account's firewall.`;
    return [unlessOurs(given.state, { key: settings.existing_storage ? "existing_storage" : "components", message })];
  });

/** Only the user knows whether another cluster in a subnet of theirs runs HPCC on this account. */
export async function sharedSubnetHoldings(settings: StorageSettings, given: Surroundings): Promise<Holding[]> {
  // Without the state, the other cluster may be this stack's own.
  const others = given.state.known ? await otherClusters(settings, given) : [];
  return others.flatMap(({ isInNamedSubnet, nodeGroups, account }) => {
    if (!isInNamedSubnet || nodeGroups === undefined) return [];
    const what = `starts a Dali on the account ${account}, which the cluster whose nodes are in ${nodeGroups.join(", ")} can reach too. If that runs HPCC on it, the two Dalis corrupt the store`;
    const remedy = "Stop or destroy that cluster first, unless it does not use this account.";
    return { restsOn: { "the first mount of Dali's share": false }, loss: { harm: "consent", what, remedy } };
  });
}

/** The resource groups of the AKS nodes in a subnet, or undefined if the deployer cannot see it. */
async function nodeGroupsIn(azure: AzureReader, subnetId: string): Promise<string[] | undefined> {
  if (!(await canRead(azure, subnetId))) return undefined;
  const { ipConfigurations = [] } = (await azure.get("subnet", subnetId)) ?? {};
  const nodes = ipConfigurations.map(({ id = "" }) => id).filter((id) => AKS_NODE.test(id));
  return [...new Set(nodes.map((id) => parseResourceId(id).resourceGroup.toLowerCase()))];
}
