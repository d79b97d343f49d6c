// The resources that the settings name, and that the program does not make.
import { z } from "zod";
import { existingStorageFaults } from "../../../components/storage/azure-checks";
import { existingSubnetFaults, subnetFacts } from "../../../components/vnet/azure-checks";
import { formatDiagnostic } from "../../../components/util/diagnostics";
import { networkOfSubnet, parseResourceId } from "../../../components/util/resource-id";
import type { Api } from "../../clients/azure/client";
import { absentIfNotFound, Failure } from "../../shared/failure";
import type { Facts } from "./facts";
import { failed, type Finding, ok, orOk, Skip } from "./finding";

const anyResource = z.object({ location: z.string().optional(), properties: z.unknown().optional() });
type Resource = z.infer<typeof anyResource>;

export async function find(facts: Facts, id: string, api: Api): Promise<Resource | undefined> {
  const { azure, subscription } = await facts.session();
  if (parseResourceId(id).subscription.toLowerCase() !== subscription.toLowerCase()) {
    throw new Failure(`${id} is not in the subscription that Pulumi deploys to, ${subscription}.`);
  }
  return azure.get(id, api, anyResource).catch(absentIfNotFound);
}

async function providersIn(facts: Facts, group: string): Promise<string> {
  return `/subscriptions/${(await facts.session()).subscription}/resourceGroups/${group}/providers`;
}

export async function checkDnsZone(facts: Facts): Promise<readonly Finding[]> {
  const [zone, group] = await facts.fromSettings((s) => [s.aks_dns_zone_name, s.aks_dns_zone_resource_group_name]);
  if (zone === undefined || group === undefined) throw new Skip("No DNS zone is set.");
  const found = await find(facts, `${await providersIn(facts, group)}/Microsoft.Network/dnsZones/${zone}`, "dns");
  const remedy = "Check aks_dns_zone_name and aks_dns_zone_resource_group_name against `az network dns zone list`.";
  return [
    found === undefined
      ? failed(`The resource group ${group} holds no DNS zone ${zone}. ${remedy}`)
      : ok(`The zone ${zone} is in ${group}.`),
  ];
}

export async function checkKeyVault(facts: Facts): Promise<readonly Finding[]> {
  const id = await facts.fromSettings((settings) => settings.key_vault_id);
  if (id === undefined) throw new Skip("key_vault_id is not set.");
  const { name } = parseResourceId(id);
  return [
    (await find(facts, id, "vault"))
      ? ok(`The key vault ${name} exists.`)
      : failed(`There is no key vault ${name}. Copy key_vault_id from \`az keyvault show\`.`),
  ];
}

const reference = z.object({ id: z.string() }).optional();
const ranges = z.array(z.string()).default([]);
const networkProperties = z.object({ addressSpace: z.object({ addressPrefixes: ranges }) });
const subnetProperties = z.object({
  addressPrefix: z.string().optional(),
  addressPrefixes: ranges,
  serviceEndpoints: z.array(z.object({ service: z.string() })).default([]),
  delegations: z.array(z.unknown()).default([]),
  routeTable: reference,
  natGateway: reference,
});

export async function checkSubnet(facts: Facts): Promise<readonly Finding[]> {
  const id = await facts.fromSettings((settings) => settings.cluster_subnet_id);
  if (id === undefined) throw new Skip("cluster_subnet_id is not set.");
  const { name, childName } = parseResourceId(id);
  const [subnet, network] = await Promise.all([id, networkOfSubnet(id)].map((each) => find(facts, each, "network")));
  if (subnet === undefined || network === undefined) {
    const remedy = "Copy cluster_subnet_id from `az network vnet subnet show`.";
    return [failed(`There is no subnet ${childName} in a network ${name}. ${remedy}`)];
  }
  const capacity = await facts.capacity();
  const found = subnetFacts(
    { location: network.location, ...networkProperties.parse(network.properties) },
    subnetProperties.parse(subnet.properties),
  );
  const faults = await facts.fromSettings((s) => existingSubnetFaults(s, capacity, found));
  return orOk(faults.map(formatDiagnostic).map(failed), `The subnet ${childName} can hold the nodes.`);
}

export const storeProperties = z.object({ enabledProtocols: z.string().optional() }).default({});

export async function checkExistingStorage(facts: Facts): Promise<readonly Finding[]> {
  const given = await facts.fromSettings((settings) => settings.existing_storage);
  if (given === undefined) throw new Skip("existing_storage is not set.");
  const providers = await providersIn(facts, given.resource_group);
  const faults = await existingStorageFaults(given, async ({ kind, accountName, name }) => {
    const service = kind === "share" ? "file" : "blob";
    const path = `Microsoft.Storage/storageAccounts/${accountName}/${service}Services/default/${kind}s/${name}`;
    const found = await find(facts, `${providers}/${path}`, "storage");
    return found && { protocol: storeProperties.parse(found.properties).enabledProtocols };
  });
  const whole = `The accounts in ${given.resource_group} hold every share and container.`;
  return orOk(faults.map(formatDiagnostic).map(failed), whole);
}
