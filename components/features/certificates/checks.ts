// The checks of the user's own certificate, and of the DNS zone in Azure.
import { createPrivateKey, X509Certificate } from "node:crypto";
import { z } from "zod";
import { idIn, orPassed } from "../../preflight/reader";
import { type Check, refuse, together } from "../../settings/check";
import type { AzureCheck } from "../../shared/feature";
import { unlessOurs } from "../../state/stack-state";
import { type Diagnostic, errorIf, errorsIn, warnings } from "../../util/diagnostics";
import { type CertificateSettings, hostLabels } from "./settings";

const KEY = "tls_certificate";
const DAY_MS = 86_400_000;
const WARNING_DAYS = 30;
/** OpenSSL's default security level in HPCC's image takes no shorter one. */
const SHORTEST_RSA_BITS = 2048;

const dayOf = (time: string): string => new Date(time).toISOString().slice(0, 10);

/** A check of the first certificate of the chain. Its text is too long to show in an error. */
function ofCertificate(
  check: (certificate: X509Certificate, s: CertificateSettings) => Diagnostic[],
): Check<CertificateSettings> {
  return (s) => (s.tls_certificate === undefined ? [] : check(new X509Certificate(s.tls_certificate), s));
}

function hostFaults(certificate: X509Certificate, settings: CertificateSettings): Diagnostic[] {
  const { aks_dns_zone_name: zone } = settings;
  if (zone === undefined)
    return errorsIn(KEY, "It needs a host name of yours. Set aks_dns_zone_name and aks_dns_zone_resource_group_name.");
  const uncovered = hostLabels(settings)
    .map((name) => `${name}.${zone}`)
    // As in browsers, the common name does not count.
    .filter((host) => !certificate.checkHost(host, { subject: "never", partialWildcards: false }));
  const names = certificate.subjectAltName?.replaceAll("DNS:", "") ?? "no subject alternative name";
  const message = `It is not for ${uncovered.join(" or ")}: it has ${names}. Get one that is, or change a_record_name.`;
  return errorIf(uncovered.length > 0, KEY, message);
}

function ownFaults({ validFrom, validTo, publicKey }: X509Certificate): Diagnostic[] {
  const bits = publicKey.asymmetricKeyDetails?.modulusLength ?? SHORTEST_RSA_BITS;
  const endsSoon = Date.parse(validTo) <= Date.now() + WARNING_DAYS * DAY_MS;
  return [
    ...errorsIn(
      KEY,
      Date.parse(validTo) < Date.now() && `It expired on ${dayOf(validTo)}. Set a new one, and its key.`,
      Date.parse(validFrom) > Date.now() && `It is not valid until ${dayOf(validFrom)}. Keep the old one till then.`,
      bits < SHORTEST_RSA_BITS && `Its key has ${bits} bits. Get one with ${SHORTEST_RSA_BITS} or more.`,
    ),
    ...warnings(endsSoon && `${KEY} expires on ${dayOf(validTo)}, and nothing renews it. Set a new one, and its key.`),
  ];
}

export const OWN_CERTIFICATE_CHECKS: readonly Check<CertificateSettings>[] = [
  together("tls_certificate", "tls_private_key"),
  refuse(
    "tls_issuer",
    (s) => s.tls_issuer !== undefined && s.tls_certificate !== undefined,
    "tls_certificate is set too, so nothing would be signed. Keep one of the two.",
  ),
  ofCertificate(hostFaults),
  ofCertificate(ownFaults),
  ofCertificate((certificate, { tls_private_key: key }) => {
    const message = "It is not the key of tls_certificate. Give the key with which that certificate was requested.";
    return errorIf(
      key !== undefined && !certificate.checkPrivateKey(createPrivateKey(key)),
      "tls_private_key",
      message,
    );
  }),
];

export const checkDnsZone: AzureCheck<CertificateSettings> = async (settings, { azure }) => {
  const { aks_dns_zone_name: zone, aks_dns_zone_resource_group_name: group } = settings;
  if (zone === undefined || group === undefined) return [];
  const isMissing = !(await azure.get("dnsZone", await idIn(azure, group, `Network/dnsZones/${zone}`)));
  const message = `This subscription has no such DNS zone in the group ${group}. Check both names against \`az network dns zone list\`.`;
  return orPassed(errorIf(isMissing, "aks_dns_zone_name", message, zone), `The zone ${zone} is in ${group}.`);
};

/** The provider refuses to take over a record, and Azure refuses one beside a CNAME. Either would fail the update late. */
export const checkDnsRecords: AzureCheck<CertificateSettings> = async (settings, { azure, state }) => {
  const { aks_dns_zone_name: zone, aks_dns_zone_resource_group_name: group } = settings;
  if (zone === undefined || group === undefined || !settings.components.includes("hpcc")) return [];
  const shape = z.object({ name: z.string(), fqdn: z.string().optional() });
  const ours = state.find("HpccRelease/RecordSet", "hpcc-\\w+-record", shape);
  const isNew = (record: string): boolean =>
    !ours.some(({ name, fqdn }) => name === record && (fqdn === undefined || fqdn === `${record}.${zone}.`));
  const lookUp = async (record: string, type: string): Promise<Diagnostic[]> => {
    const found = await azure.get("dnsRecord", await idIn(azure, group, `Network/dnsZones/${zone}/${type}/${record}`));
    const message = `The ${type} record ${record}.${zone} exists already, and is not this stack's. Choose another name, or delete that record if nothing uses it.`;
    return found ? [unlessOurs(state, { key: "a_record_name", message })] : [];
  };
  const lookups = hostLabels(settings)
    .filter(isNew)
    .flatMap((record) => [lookUp(record, "A"), lookUp(record, "CNAME")]);
  return orPassed((await Promise.all(lookups)).flat(), `No other record in ${zone} has the stack's names.`);
};
