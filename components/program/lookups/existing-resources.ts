// Looks at the Azure resources that the settings name, so that a wrong name costs seconds and not half an hour.
import { getClientConfig } from "@pulumi/azure-native/authorization/getClientConfig";
import { getRecordSet } from "@pulumi/azure-native/dns/getRecordSet";
import { getZone } from "@pulumi/azure-native/dns/getZone";
import { getSubnet } from "@pulumi/azure-native/network/getSubnet";
import { getVirtualNetwork } from "@pulumi/azure-native/network/getVirtualNetwork";
import { getBlobContainer } from "@pulumi/azure-native/storage/getBlobContainer";
import { getFileShare } from "@pulumi/azure-native/storage/getFileShare";
import { existingStorageFaults } from "../../storage/azure-checks";
import { type ExistingSubnet, subnetFacts } from "../../vnet/azure-checks";
import type { Deployed } from "../../state/deployed";
import { endpointNames } from "../../chart/endpoints";
import type { Fault } from "../../util/diagnostics";
import { parseResourceId } from "../../util/resource-id";
import type { Settings } from "../../plan/features";
import { ifFound } from "../../shared/azure/read-back";
import { hasQueryService } from "../../capacity/topology";
import { viaAzure } from "../options";

export async function readSubnet(id: string): Promise<ExistingSubnet | undefined> {
  const { resourceGroup: resourceGroupName, name: virtualNetworkName, childName: subnetName } = parseResourceId(id);
  const found = await ifFound(
    Promise.all([
      getVirtualNetwork({ resourceGroupName, virtualNetworkName }, viaAzure()),
      getSubnet({ resourceGroupName, virtualNetworkName, subnetName }, viaAzure()),
    ]),
  );
  return found && subnetFacts(...found);
}

export async function dnsZoneFaults({
  aks_dns_zone_name: zoneName,
  aks_dns_zone_resource_group_name: resourceGroupName,
}: Settings): Promise<Fault[]> {
  if (
    zoneName === undefined ||
    resourceGroupName === undefined ||
    (await ifFound(getZone({ resourceGroupName, zoneName }, viaAzure())))
  )
    return [];
  return [
    {
      key: "aks_dns_zone_name",
      value: zoneName,
      message: `This subscription has no such DNS zone in the group ${resourceGroupName}. Check both names.`,
    },
  ];
}

/** The provider refuses to take over a record, and Azure to put one beside a CNAME. Either would fail the update late. */
export async function dnsRecordFaults(settings: Settings, { dnsRecords }: Deployed): Promise<Fault[]> {
  const { aks_dns_zone_name: zoneName, aks_dns_zone_resource_group_name: resourceGroupName } = settings;
  if (zoneName === undefined || resourceGroupName === undefined || !settings.components.includes("hpcc")) return [];
  const { eclwatch, queries } = endpointNames(settings.a_record_name);
  const isOurs = (record: string): boolean =>
    dnsRecords.some(({ name, fqdn }) => name === record && (fqdn === undefined || fqdn === `${record}.${zoneName}.`));
  const lookups = (hasQueryService(settings) ? [eclwatch, queries] : [eclwatch])
    .filter((record) => !isOurs(record))
    .flatMap((record) =>
      ["A", "CNAME"].map(async (recordType) => {
        if (
          !(await ifFound(
            getRecordSet({ resourceGroupName, zoneName, relativeRecordSetName: record, recordType }, viaAzure()),
          ))
        )
          return [];
        return {
          key: "a_record_name",
          message: `The ${recordType} record ${record}.${zoneName} exists already, and is not this stack's. Choose another name, or delete that record if nothing uses it.`,
        };
      }),
    );
  return (await Promise.all(lookups)).flat();
}

export async function subscriptionFaults(settings: Settings): Promise<Fault[]> {
  const named = [
    ...(["cluster_subnet_id", "key_vault_id"] as const).map((key) => ({ key, id: settings[key] })),
    ...Object.entries(settings.landing_zones).map(([name, { existing: id }]) => ({ key: `landing_zones.${name}`, id })),
  ].filter(({ id }) => id !== undefined);
  if (named.length === 0) return [];
  const { subscriptionId } = await getClientConfig(viaAzure());
  return named
    .filter(({ id = "" }) => parseResourceId(id).subscription.toLowerCase() !== subscriptionId.toLowerCase())
    .map(({ key }) => ({
      key,
      message: `It is not in the subscription that Pulumi deploys to, ${subscriptionId}. Use one that is, or switch with \`az account set\`.`,
    }));
}

export async function storageFaults({ existing_storage: given }: Settings): Promise<Fault[]> {
  if (given === undefined) return [];
  return existingStorageFaults(given, ({ kind, name, ...account }) =>
    ifFound(
      kind === "share"
        ? getFileShare({ ...account, shareName: name }, viaAzure()).then(({ enabledProtocols: protocol }) => ({
            protocol,
          }))
        : getBlobContainer({ ...account, containerName: name }, viaAzure()).then(() => ({})),
    ),
  );
}
