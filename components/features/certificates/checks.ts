// The checks of the user's own certificate, and of the DNS zone in Azure.
import { createPrivateKey, X509Certificate } from "node:crypto";
import { z } from "zod";
import { idIn, orPassed } from "../../preflight/reader";
import { type Check, refuse, together, warn } from "../../settings/check";
import type { Surroundings } from "../../shared/feature";
import { unlessOurs } from "../../state/stack-state";
import { type Diagnostic, errorIf } from "../../util/diagnostics";
import { type CertificateSettings, hostLabels } from "./settings";

const DAY_MS = 86_400_000;
const WARNING_DAYS = 30;
/** OpenSSL's default security level in HPCC's image takes no shorter one. */
const SHORTEST_RSA_BITS = 2048;

const dayOf = (time: string): string => new Date(time).toISOString().slice(0, 10);

/** A fault in the first certificate of the chain. Its text is too long to show. */
function ofCertificate(
  problem: (certificate: X509Certificate, settings: CertificateSettings) => string | false,
): Check<CertificateSettings> {
  return (settings) => {
    const { tls_certificate: chain } = settings;
    const message = chain !== undefined && problem(new X509Certificate(chain), settings);
    return message === false ? [] : [{ key: "tls_certificate", message }];
  };
}

function uncoveredHosts(certificate: X509Certificate, settings: CertificateSettings): string[] {
  const { aks_dns_zone_name: zone } = settings;
  if (zone === undefined) return [];
  const hosts = hostLabels(settings).map((name) => `${name}.${zone}`);
  // As browsers do: the common name does not count.
  return hosts.filter((host) => !certificate.checkHost(host, { subject: "never", partialWildcards: false }));
}

export const OWN_CERTIFICATE_CHECKS: readonly Check<CertificateSettings>[] = [
  together("tls_certificate", "tls_private_key"),
  refuse(
    "tls_issuer",
    (s) => s.tls_issuer !== undefined && s.tls_certificate !== undefined,
    "tls_certificate is set too, so nothing would be signed. Keep one of the two.",
  ),
  ofCertificate(
    (_, s) =>
      s.aks_dns_zone_name === undefined &&
      "It needs a host name of yours. Set aks_dns_zone_name and aks_dns_zone_resource_group_name.",
  ),
  ofCertificate((certificate, s) => {
    const hosts = uncoveredHosts(certificate, s);
    const names = certificate.subjectAltName?.replaceAll("DNS:", "") ?? "no subject alternative name";
    return (
      hosts.length > 0 &&
      `It is not for ${hosts.join(" or ")}: it has ${names}. Get one that is, or change a_record_name.`
    );
  }),
  ofCertificate(
    ({ validFrom, validTo }) =>
      (Date.parse(validTo) < Date.now() && `It expired on ${dayOf(validTo)}. Set a new one, and its key.`) ||
      (Date.parse(validFrom) > Date.now() && `It is not valid until ${dayOf(validFrom)}. Keep the old one till then.`),
  ),
  ofCertificate(({ publicKey }) => {
    const bits = publicKey.asymmetricKeyDetails?.modulusLength ?? SHORTEST_RSA_BITS;
    return bits < SHORTEST_RSA_BITS && `Its key has ${bits} bits. Get one with ${SHORTEST_RSA_BITS} or more.`;
  }),
  refuse(
    "tls_private_key",
    ({ tls_certificate: chain, tls_private_key: key }) =>
      chain !== undefined && key !== undefined && !new X509Certificate(chain).checkPrivateKey(createPrivateKey(key)),
    "It is not the key of tls_certificate. Give the key with which that certificate was requested.",
  ),
  warn(({ tls_certificate: chain }) => {
    const validTo = chain === undefined ? undefined : new X509Certificate(chain).validTo;
    if (validTo === undefined || Date.parse(validTo) > Date.now() + WARNING_DAYS * DAY_MS) return false;
    return `tls_certificate expires on ${dayOf(validTo)}, and nothing renews it. Set a new one, and its key.`;
  }),
];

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
