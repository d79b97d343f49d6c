// The network that the stack has made, and the subnet that its nodes will be in.
import { z } from "zod";
import { givesWay, type Holding, keepsComponent, type MayLeaveOut, supportsOfGroup } from "../guard/holding";
import { NETWORK } from "../guard/names";
import { type AzureReader, idIn } from "../preflight/reader";
import { deployedGroup, type StackState } from "../state/stack-state";
import type { NetworkSettings } from "./settings";

const named = z.object({ name: z.string() });
const network = named.extend({ addressSpace: z.object({ addressPrefixes: z.array(z.string()) }) });
const cluster = z.object({ agentPoolProfiles: z.array(z.object({ vnetSubnetID: z.string() })) });

type Wanted = MayLeaveOut &
  Pick<NetworkSettings, "aks_azure_region" | "name_prefix" | "vnet_cidr" | "cluster_subnet_id">;

export function networkHoldings(wanted: Wanted, state: StackState, component = "vnet"): Holding[] {
  const group = deployedGroup(state, "Vnet", component);
  const [resource] = state.find("Vnet/VirtualNetwork", `${component}-network`, network);
  if (!group || !resource) return [];
  const restsOn = {
    ...keepsComponent(wanted, "vnet"),
    ...supportsOfGroup(wanted, group),
    vnet_cidr: [String(resource.addressSpace.addressPrefixes[0]), wanted.vnet_cidr] as const,
    cluster_subnet_id: wanted.cluster_subnet_id === undefined,
  };
  // Pulumi deletes a cluster before it replaces the cluster's subnet, and so before a guard of that cluster could object.
  const hasCluster = state
    .find("AksCluster/ManagedCluster", ".+", cluster)
    .some(({ agentPoolProfiles: [pool] }) => pool?.vnetSubnetID.toLowerCase().includes(`/${group.name}/`));
  const what = `deletes the network ${resource.name}${hasCluster ? ", and the cluster in it" : ""}`;
  return [{ name: NETWORK, restsOn, loss: { harm: hasCluster ? "consent" : "none", what, resource } }];
}

/** Whether the network that the stack has made stays. */
export function keepsNetwork(settings: NetworkSettings, state: StackState): boolean {
  return networkHoldings(settings, state).some(({ restsOn = {} }) => !Object.values(restsOn).some(givesWay));
}

/** The id of the subnet that the nodes will be in. Undefined if this update makes it. */
export async function nodeSubnetId(
  settings: NetworkSettings,
  state: StackState,
  azure: AzureReader,
): Promise<string | undefined> {
  if (settings.cluster_subnet_id !== undefined) return settings.cluster_subnet_id;
  const group = deployedGroup(state, "Vnet", "vnet");
  const [vnet] = state.find("Vnet/VirtualNetwork", "vnet-network", named);
  const [subnet] = state.find("Vnet/Subnet", "vnet-private", named);
  if (!group || !vnet || !subnet || !keepsNetwork(settings, state)) return undefined;
  // A resource's id need not be among its outputs.
  return idIn(azure, group.name, `Network/virtualNetworks/${vnet.name}/subnets/${subnet.name}`);
}
