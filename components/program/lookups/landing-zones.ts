import { getSubnet } from "@pulumi/azure-native/network/getSubnet";
import { getBlobContainer } from "@pulumi/azure-native/storage/getBlobContainer";
import { getFileShare } from "@pulumi/azure-native/storage/getFileShare";
import { getStorageAccount } from "@pulumi/azure-native/storage/getStorageAccount";
import type { MountedZone } from "../../features/landing-zones/existing";
import { judgeExistingZone, storeFacts, type StoreFacts } from "../../features/landing-zones/azure-checks";
import { editsOfSubnet } from "../../storage/guard";
import type { Deployed } from "../../state/deployed";
import type { Fault } from "../../util/diagnostics";
import { isExisting, storeAt } from "../../features/landing-zones/plan";
import type { Settings } from "../../plan/features";
import { zonesOf } from "../../capacity/topology";
import { ifFound } from "../../shared/azure/read-back";
import { viaAzure } from "../options";

async function readStore(id: string): Promise<StoreFacts> {
  const { kind, name, ...where } = storeAt(id);
  const [account, protocol] = await Promise.all([
    getStorageAccount(where, viaAzure()),
    kind === "share"
      ? getFileShare({ ...where, shareName: name }, viaAzure()).then(({ enabledProtocols }) => enabledProtocols)
      : getBlobContainer({ ...where, containerName: name }, viaAzure()).then(() => undefined),
  ]);
  return storeFacts(account, account.networkRuleSet, protocol);
}

/** Undefined if this update makes it. */
async function nodeSubnetId(settings: Settings, deployed: Deployed): Promise<string | undefined> {
  const { network } = deployed;
  if (settings.cluster_subnet_id !== undefined) return settings.cluster_subnet_id;
  if (network === undefined || editsOfSubnet(settings, deployed).length > 0) return undefined;
  const names = { resourceGroupName: network.resourceGroup, virtualNetworkName: network.name, subnetName: "private" };
  return (await ifFound(getSubnet(names, viaAzure())))?.id;
}

/** Finds how each existing share or container is mounted, and whether it can be. */
export async function findExistingZones(
  settings: Settings,
  deployed: Deployed,
): Promise<{ zones: MountedZone[]; faults: Fault[]; doubts: Fault[] }> {
  // Without HPCC nothing is mounted, and the network can be made before an account must admit it.
  const wanted = settings.components.includes("hpcc") ? zonesOf(settings).filter(isExisting) : [];
  const found = await Promise.all(
    wanted.map(async (zone) => {
      const facts = await ifFound(readStore(zone.id));
      return {
        zone: { ...zone, nfsShare: facts?.nfsShare, dataLake: facts?.dataLake },
        ...judgeExistingZone(zone, facts, {
          subnetId: await nodeSubnetId(settings, deployed),
          region: settings.aks_azure_region,
        }),
      };
    }),
  );
  return {
    zones: found.map(({ zone }) => zone),
    faults: found.flatMap(({ faults }) => faults),
    doubts: found.flatMap(({ doubts }) => doubts),
  };
}
