// The DNS zone must exist, and must have room for the stack's records.
import { z } from "zod";
import { idIn, orPassed } from "../../preflight/reader";
import type { Surroundings } from "../../shared/feature";
import { unlessOurs } from "../../state/stack-state";
import { type Diagnostic, errorIf } from "../../util/diagnostics";
import { type CertificateSettings, hostLabels } from "./settings";

export async function checkDnsZone(
  settings: CertificateSettings,
  { azure }: Surroundings,
): Promise<readonly Diagnostic[]> {
  const { aks_dns_zone_name: zone, aks_dns_zone_resource_group_name: group } = settings;
  if (zone === undefined || group === undefined) return [];
  const isMissing = !(await azure.get("dnsZone", await idIn(azure, group, `Network/dnsZones/${zone}`)));
  const message = `This subscription has no such DNS zone in the group ${group}. Check both names against \`az network dns zone list\`.`;
  return orPassed(errorIf(isMissing, "aks_dns_zone_name", message, zone), `The zone ${zone} is in ${group}.`);
}

/** The provider refuses to take over a record, and Azure to put one beside a CNAME. Either would fail the update late. */
export async function checkDnsRecords(
  settings: CertificateSettings,
  { azure, state }: Surroundings,
): Promise<readonly Diagnostic[]> {
  const { aks_dns_zone_name: zone, aks_dns_zone_resource_group_name: group } = settings;
  if (zone === undefined || group === undefined || !settings.components.includes("hpcc")) return [];
  const ours = state.find(
    "HpccRelease/RecordSet",
    "hpcc-\\w+-record",
    z.object({ name: z.string(), fqdn: z.string().optional() }),
  );
  const lookups = hostLabels(settings)
    .filter(
      (record) =>
        !ours.some(({ name, fqdn }) => name === record && (fqdn === undefined || fqdn === `${record}.${zone}.`)),
    )
    .flatMap((record) =>
      ["A", "CNAME"].map(async (type) => {
        if (!(await azure.get("dnsRecord", await idIn(azure, group, `Network/dnsZones/${zone}/${type}/${record}`))))
          return [];
        const message = `The ${type} record ${record}.${zone} exists already, and is not this stack's. Choose another name, or delete that record if nothing uses it.`;
        return unlessOurs(state, { key: "a_record_name", message });
      }),
    );
  return orPassed((await Promise.all(lookups)).flat(), `No other record in ${zone} has the stack's names.`);
}
