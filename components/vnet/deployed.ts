// The subnet that the deployed nodes are in, and the edits that would replace it.
import { z } from "zod";
import { type AzureReader, idIn } from "../preflight/reader";
import { deployedGroup, type Edit, editOf, editsOfGroup, NO_OUTPUTS, type StackState } from "../state/stack-state";
import type { NetworkSettings } from "./settings";

const named = z.object({ name: z.string() });
const network = z.object({ addressSpace: z.object({ addressPrefixes: z.array(z.string()) }) });
const cluster = z.object({ agentPoolProfiles: z.array(z.object({ vnetSubnetID: z.string() })) });

export function editsOfSubnet(settings: NetworkSettings, state: StackState): Edit[] {
  const subnetId = settings.cluster_subnet_id;
  const group = deployedGroup(state, "Vnet", "vnet");
  const cidr = state.find("Vnet/VirtualNetwork", "vnet-network", network)[0]?.addressSpace.addressPrefixes[0];
  if (group && cidr !== undefined)
    return subnetId === undefined
      ? [...editsOfGroup(settings, group), ...editOf("vnet_cidr", settings.vnet_cidr, cidr)]
      : [{ key: "cluster_subnet_id", value: subnetId, undo: "remove the setting" }];
  // A subnet of the user's own is never deleted, so leaving it harms only what is mounted there.
  const was = state.find("AksCluster/ManagedCluster", "aks-cluster", cluster)[0]?.agentPoolProfiles[0]?.vnetSubnetID;
  const hasMounts = state.find("HpccRelease/PersistentVolume", ".+", NO_OUTPUTS).length > 0;
  return hasMounts && was?.toLowerCase() !== subnetId?.toLowerCase() ? editOf("cluster_subnet_id", subnetId, was) : [];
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
  if (!group || !vnet || !subnet || editsOfSubnet(settings, state).length > 0) return undefined;
  // A resource's id need not be among its outputs.
  return idIn(azure, group.name, `Network/virtualNetworks/${vnet.name}/subnets/${subnet.name}`);
}
