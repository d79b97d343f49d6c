// Whether the nodes can mount a share or container that was made elsewhere. Nothing about it is changed to make it so.
import { type AzureReader, type AzureResources, orPassed, subscriptionErrors } from "../../preflight/reader";
import type { Surroundings } from "../../shared/feature";
import { storeAt } from "../../storage/stores";
import { asWarnings, type Diagnostic, type Fault } from "../../util/diagnostics";
import { nodeSubnetId } from "../../vnet/deployed";
import { type ExistingZone, isExisting, zonesOf } from "./plan";
import type { LandingZoneSettings } from "./settings";

/** What Azure says of a store and its account. */
export interface StoreFacts {
  readonly nfsShare: boolean;
  /** The account has a hierarchical namespace. */
  readonly dataLake: boolean;
  readonly acceptsKeys: boolean;
  readonly httpsOnly: boolean;
  /** Undefined if the account is open to every network. */
  readonly admittedSubnets?: readonly string[];
  /** Its firewall's rules are then ignored. */
  readonly privateOnly: boolean;
  readonly hasPrivateEndpoint: boolean;
  readonly region?: string;
}

/** Undefined if Azure has no such share or container. */
export async function readStore(azure: AzureReader, id: string): Promise<StoreFacts | undefined> {
  const account = await azure.get("account", id.split("/").slice(0, -4).join("/"));
  const store: AzureResources["share"] | undefined = await azure.get(storeAt(id).kind, id);
  if (account === undefined || store === undefined) return undefined;
  const firewall = account.networkRuleSet;
  const shareProtocol = store.enabledProtocols;
  const admitted = (firewall?.virtualNetworkRules ?? [])
    // A subnet that was deleted leaves its rule behind, and a new one of that name is not admitted by it.
    .filter(({ state }) => state !== "NetworkSourceDeleted")
    .map(({ virtualNetworkResourceId }) => virtualNetworkResourceId.toLowerCase());
  const closed = account.publicNetworkAccess === "Disabled";
  return {
    nfsShare: shareProtocol === "NFS",
    dataLake: account.isHnsEnabled === true,
    acceptsKeys: account.allowSharedKeyAccess !== false,
    httpsOnly: account.enableHttpsTrafficOnly !== false,
    // NFS has no login, so Azure serves it to listed subnets only.
    admittedSubnets: closed ? [] : firewall?.defaultAction === "Deny" || shareProtocol === "NFS" ? admitted : undefined,
    privateOnly: closed,
    region: account.location,
    hasPrivateEndpoint: (account.privateEndpointConnections ?? []).length > 0,
  };
}

/**
 * @param facts Undefined if Azure has no such store.
 * @param nodes Their subnet is undefined while it is still to be made.
 */
export function judgeExistingZone(
  zone: ExistingZone,
  facts: StoreFacts | undefined,
  { subnetId, region }: { subnetId?: string; region: string },
): Fault[] {
  const { kind, resourceGroupName: group, accountName: account, name } = storeAt(zone.id);
  const about = (...messages: (string | false)[]): Fault[] =>
    messages.filter((message) => message !== false).map((message) => ({ key: `landing_zones.${zone.name}`, message }));
  if (facts === undefined)
    return about(`The group ${group} has no account ${account} with a ${kind} named ${name}. Check the id.`);

  const shutOut = facts.admittedSubnets?.includes(subnetId?.toLowerCase() ?? "") === false;
  const admit = `\`az storage account network-rule add --resource-group '${group}' --account-name ${account} --subnet ${subnetId ?? "SUBNET"}\``;
  const remedy = facts.privateOnly
    ? "Its public network access is disabled. Have its owner enable that for selected networks, or add a private endpoint."
    : subnetId === undefined
      ? `Deploy without this zone first, or with components set to vnet. Then have its owner run ${admit} with the output private_subnet_id.`
      : `Have its owner run ${admit}.`;
  return [
    ...about(
      !facts.nfsShare &&
        !facts.acceptsKeys &&
        `The nodes mount it with a key of the account ${account}, which has shared key access disabled. Enable that, or copy the files to a new share.`,
      facts.nfsShare &&
        facts.httpsOnly &&
        `An NFS share does not mount while ${account} requires secure transfer. Have its owner turn that off.`,
      shutOut &&
        !facts.hasPrivateEndpoint &&
        `The firewall of ${account} has no virtual network rule for the nodes' subnet. ${remedy}`,
    ),
    ...asWarnings(
      about(
        shutOut &&
          facts.hasPrivateEndpoint &&
          `The firewall of ${account} has no virtual network rule for the nodes' subnet, so HPCC starts only if the nodes resolve and reach its private endpoint${facts.dataLake ? "s, for both blob and dfs" : ""}.`,
        facts.admittedSubnets !== undefined &&
          !facts.privateOnly &&
          (facts.region ?? region) !== region &&
          `The account ${account} has a firewall and is in ${String(facts.region)}. Outside the nodes' region and its pair, a rule for their subnet works only if that has the service endpoint Microsoft.Storage.Global, as a subnet of your own can.`,
      ),
    ),
  ];
}

/** Without HPCC nothing is mounted, so the network can be made before an account must admit it. */
export function zonesToMount(settings: LandingZoneSettings): ExistingZone[] {
  return settings.components.includes("hpcc") ? zonesOf(settings).filter(isExisting) : [];
}

export async function checkExistingZones(
  settings: LandingZoneSettings,
  { azure, state }: Surroundings,
): Promise<readonly Diagnostic[]> {
  const zones = zonesToMount(settings);
  if (zones.length === 0) return [];
  const nodes = { subnetId: nodeSubnetId(settings, state), region: settings.aks_azure_region };
  const found = zones.map(async (zone) => {
    const elsewhere = await subscriptionErrors(azure, `landing_zones.${zone.name}`, zone.id);
    if (elsewhere.length > 0) return elsewhere;
    const store = await readStore(azure, zone.id);
    // Without the state, the subnet that the stack has made is not known, and so the firewall cannot be judged.
    const isJudged = state.known || nodes.subnetId !== undefined;
    return judgeExistingZone(zone, store && { ...store, ...(!isJudged && { admittedSubnets: undefined }) }, nodes);
  });
  return orPassed((await Promise.all(found)).flat(), "The nodes can mount each existing landing zone.");
}
