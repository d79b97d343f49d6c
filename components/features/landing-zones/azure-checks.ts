// Whether the nodes can mount a share or container that was made elsewhere. Nothing about it is changed to make it so.
import {
  admitsSubnet,
  type AzureReader,
  type AzureResources,
  orPassed,
  subscriptionErrors,
} from "../../preflight/reader";
import type { AzureCheck } from "../../shared/feature";
import { storeAt } from "../../storage/existing-accounts";
import { asWarnings, errorsIn, type Fault } from "../../util/diagnostics";
import { nodeSubnetId } from "../../vnet/deployed";
import { type ExistingZone, existingZones } from "./plan";
import type { LandingZoneSettings } from "./settings";

type Nodes = { readonly subnetId?: string; readonly region: string; readonly isSubnetKnown: boolean };

/** Undefined if Azure has no such share or container. */
export async function readStore(
  azure: AzureReader,
  id: string,
): Promise<(AzureResources["account"] & { nfsShare: boolean }) | undefined> {
  const account = await azure.get("account", id.split("/").slice(0, -4).join("/"));
  const store: AzureResources["share"] | undefined = await azure.get(storeAt(id).kind, id);
  return account && store && { ...account, nfsShare: store.enabledProtocols === "NFS" };
}

/** @param nodes Their subnet's id is undefined while it is still to be made. */
async function judgeZone(azure: AzureReader, zone: ExistingZone, nodes: Nodes): Promise<Fault[]> {
  const key = `landing_zones.${zone.name}`;
  const elsewhere = await subscriptionErrors(azure, key, zone.id);
  if (elsewhere.length > 0) return elsewhere;
  const { kind, resourceGroupName: group, accountName: account, name } = storeAt(zone.id);
  const live = await readStore(azure, zone.id);
  if (!live)
    return errorsIn(key, `The group ${group} has no account ${account} with a ${kind} named ${name}. Check the id.`);

  const { nfsShare, networkRuleSet: firewall, location = nodes.region } = live;
  const isPrivate = live.publicNetworkAccess === "Disabled";
  // NFS has no login, so Azure serves it to listed subnets only.
  const hasFirewall = nodes.isSubnetKnown && (isPrivate || nfsShare || firewall?.defaultAction === "Deny");
  const isShutOut = hasFirewall && (isPrivate || !admitsSubnet(live, nodes.subnetId));
  const hasEndpoint = (live.privateEndpointConnections ?? []).length > 0;
  const noRule = `The firewall of ${account} has no virtual network rule for the nodes' subnet`;
  const admit = `\`az storage account network-rule add --resource-group '${group}' --account-name ${account} --subnet ${nodes.subnetId ?? "SUBNET"}\``;
  const remedy = isPrivate
    ? "Its public network access is disabled. Have its owner enable that for selected networks, or add a private endpoint."
    : nodes.subnetId === undefined
      ? `Deploy without this zone first, or with components set to vnet. Then have its owner run ${admit} with the output private_subnet_id.`
      : `Have its owner run ${admit}.`;
  const errors = errorsIn(
    key,
    !nfsShare &&
      live.allowSharedKeyAccess === false &&
      `The nodes mount it with a key of the account ${account}, which has shared key access disabled. Enable that, or copy the files to a new share.`,
    isShutOut && !hasEndpoint && `${noRule}. ${remedy}`,
  );
  const risks = errorsIn(
    key,
    // The provider's API version does not show the switch for NFS, which wins once it has been set either way.
    nfsShare &&
      live.enableHttpsTrafficOnly !== false &&
      `The share mounts only if ${account} does not require encryption in transit for NFS. Where that switch was never set, secure transfer decides, and it is on. Have its owner turn the switch for NFS off.`,
    isShutOut &&
      hasEndpoint &&
      `${noRule}, so HPCC starts only if the nodes resolve and reach its private endpoint${live.isHnsEnabled === true ? "s, for both blob and dfs" : ""}.`,
    hasFirewall &&
      !isPrivate &&
      location !== nodes.region &&
      `The account ${account} has a firewall and is in ${location}. Outside the nodes' region and its pair, a rule for their subnet works only if that has the service endpoint Microsoft.Storage.Global, as a subnet of your own can.`,
  );
  return [...errors, ...asWarnings(risks)];
}

/** Without HPCC nothing is mounted, so the network can be made before an account must admit it. */
export function zonesToMount(settings: LandingZoneSettings): ExistingZone[] {
  return settings.components.includes("hpcc") ? existingZones(settings) : [];
}

export const checkExistingZones: AzureCheck<LandingZoneSettings> = async (settings, { azure, state }) => {
  const zones = zonesToMount(settings);
  if (zones.length === 0) return [];
  const subnetId = await nodeSubnetId(settings, state, azure);
  // Without the state, the subnet that the stack has made is not known, and so the firewall cannot be judged.
  const nodes = { subnetId, region: settings.aks_azure_region, isSubnetKnown: state.known || subnetId !== undefined };
  const found = await Promise.all(zones.map((zone) => judgeZone(azure, zone, nodes)));
  return orPassed(found.flat(), "The nodes can mount each existing landing zone.");
};
