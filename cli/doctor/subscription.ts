// What must already be in the subscription.
import { ResourceManagementClient } from "@azure/arm-resources";
import type { Settings } from "../../components/model/settings/schema";
import { absentIfNotFound } from "../failure";
import type { Facts } from "./facts";
import { failed, type Finding, ok, orOk, Skip } from "./finding";

const DNS_API_VERSION = "2018-05-01";

function providersFor(settings: Settings): string[] {
  return [
    ...["ContainerService", "Compute", "Network", "Storage", "ManagedIdentity"],
    ...(settings.aks_logging_monitoring_enabled
      ? ["OperationalInsights", "OperationsManagement", "Insights", "Monitor"]
      : []),
    ...(settings.aks_schedule === undefined ? [] : ["Logic"]),
    ...(settings.key_vault_id === undefined ? [] : ["KeyVault"]),
  ].map((name) => `Microsoft.${name}`);
}

export async function checkProviders(facts: Facts): Promise<readonly Finding[]> {
  const { clientArguments, subscription } = await facts.session();
  const { providers } = new ResourceManagementClient(...clientArguments);
  const needed = providersFor(await facts.settings());
  const problems = needed.map(async (name) => {
    const { registrationState: state = "unknown" } = await providers.get(name);
    const remedy = `az provider register --subscription ${subscription} --namespace ${name} --wait`;
    return state === "Registered" ? [] : [failed(`${name} is ${state}. Run \`${remedy}\`.`)];
  });
  return orOk((await Promise.all(problems)).flat(), `All ${needed.length} resource providers are registered.`);
}

export async function checkDnsZone(facts: Facts): Promise<readonly Finding[]> {
  const { aks_dns_zone_name: zone, aks_dns_zone_resource_group_name: group } = await facts.settings();
  if (zone === undefined || group === undefined) throw new Skip("No DNS zone is set.");
  const { clientArguments, subscription } = await facts.session();
  const id = `subscriptions/${subscription}/resourceGroups/${encodeURIComponent(group)}/providers/Microsoft.Network/dnsZones/${zone}`;
  const { resources } = new ResourceManagementClient(...clientArguments);
  const found = await resources.getById(id, DNS_API_VERSION).catch(absentIfNotFound);
  const remedy = "Check aks_dns_zone_name and aks_dns_zone_resource_group_name against `az network dns zone list`.";
  return [
    found === undefined
      ? failed(`The resource group ${group} holds no DNS zone ${zone}. ${remedy}`)
      : ok(`The zone ${zone} is in ${group}.`),
  ];
}
