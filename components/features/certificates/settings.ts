import type { X509Certificate } from "node:crypto";
import { hasQueryService } from "../../capacity/topology";
import { endpointNames } from "../../chart/endpoints";
import { domainName, label, resourceGroupName, secretText } from "../../settings/azure-kinds";
import { defaulted, optional, secret, type ValuesOf } from "../../settings/define";
import { oneOf, text, yesOrNo } from "../../settings/kinds";
import * as pem from "../../settings/pem";
import type { NetworkSettings } from "../../vnet/settings";
import type { RegistrySettings } from "../registry/settings";

export const CERT_MANAGER = { chart: "oci://quay.io/jetstack/charts/cert-manager", version: "v1.21.3" } as const;

const TLS_ISSUERS = ["letsencrypt", "letsencrypt-staging", "zerossl", "selfsigned"] as const;
export type TlsIssuer = (typeof TLS_ISSUERS)[number];

// The host is required, or a registry's bare name would be read as someone's account on Docker Hub.
const registryPath = text(
  "a registry's host and path with no image name or tag, such as `registry.example.com/jetstack`",
  /^(?=.{1,200}$)(?!.*\/cert-manager-(controller|webhook|cainjector|startupapicheck|acmesolver)$)(?=[^/]*[.:])[a-z0-9]+([.-]+[a-z0-9]+)*(:\d{1,5})?(\/[a-z0-9]+([._-]+[a-z0-9]+)*)*$/,
  (typed) => typed.toLowerCase().replace(/^(https|oci|docker):\/\/|\/$/g, ""),
);

/** In the order that TLS needs, each before the one that signed it, however the authority's file has them. */
const chain = pem.certificates("Set it with `pulumi config set tls_certificate < chain.pem`.", (given) => {
  const all = [...new Map(given.map((each) => [each.fingerprint256, each])).values()];
  const signs = (signer: X509Certificate, signed: X509Certificate): boolean =>
    signer !== signed && signed.checkIssued(signer);
  const ordered = new Set(all.filter((each) => !all.some((other) => signs(each, other))));
  if (ordered.size !== 1)
    return "Its certificates are not one chain. Give the host's, and those that lead from it to the root.";
  for (const signed of ordered) for (const signer of all) if (signs(signer, signed)) ordered.add(signer);
  return [...ordered];
});

export const CERTIFICATE_SETTINGS = {
  aks_dns_zone_name: optional(
    domainName,
    "an Azure host name",
    "An Azure DNS zone of yours, in the same subscription, for the A records.",
    { placeholder: "unknown.invalid" },
  ),
  aks_dns_zone_resource_group_name: optional(resourceGroupName, "none", "The resource group of that zone.", {
    placeholder: "unknown",
  }),
  // The chart puts this name inside volume names, which Kubernetes limits to 63 characters.
  a_record_name: defaulted(label(25), "eclwatch", "ECL Watch's host name. The query service adds `-queries` to it.", {
    effect: "restarts pods",
  }),
  tls_issuer: optional(
    oneOf(TLS_ISSUERS, { staging: "letsencrypt-staging" }),
    "`letsencrypt` with a zone, else `selfsigned`",
    "Who signs the HTTPS certificates. All but `selfsigned` need the DNS zone.",
  ),
  tls_certificate: optional(
    chain,
    "none",
    "A certificate of your own for the host names, with its authorities', in place of `tls_issuer`. It needs the DNS zone.",
    { effect: "restarts pods", secrecy: "allowed" },
  ),
  tls_private_key: secret(
    pem.privateKey("Set it with `pulumi config set --secret tls_private_key < key.pem`."),
    "That certificate's key.",
    { effect: "restarts pods" },
  ),
  zerossl_eab_key_id: optional(secretText, "none", "The key id of ZeroSSL's external account binding.", {
    secrecy: "allowed",
    placeholder: "unknown",
  }),
  zerossl_eab_hmac_key: secret(secretText, "The HMAC key of that binding.", { placeholder: "unknown" }),
  enable_internal_tls: defaulted(
    yesOrNo,
    false,
    "TLS for HPCC's internal web services, with local, remote and signing authorities. Traffic to Dali and within Thor is not encrypted.",
    { effect: "restarts pods" },
  ),
  cert_manager_chart: defaulted(
    text("a Helm repository's URL or an `oci://` reference", /^(https?|oci):\/\/[^\s\p{Cc}]{1,1024}$/u),
    CERT_MANAGER.chart,
    `Where cert-manager's chart comes from. It must have version ${CERT_MANAGER.version}.`,
    { secrecy: "allowed" },
  ),
  cert_manager_registry: optional(
    registryPath,
    "`quay.io/jetstack`",
    "Where cert-manager's five images come from. On the same host as `hpcc_image`, they use its user name and password.",
    { secrecy: "allowed" },
  ),
};

export type CertificateSettings = NetworkSettings & RegistrySettings & ValuesOf<typeof CERTIFICATE_SETTINGS>;

/** With tls_certificate, it signs only the authorities for internal TLS. */
export function tlsIssuer(settings: CertificateSettings): TlsIssuer {
  const canProveName = settings.aks_dns_zone_name !== undefined && settings.tls_certificate === undefined;
  return settings.tls_issuer ?? (canProveName ? "letsencrypt" : "selfsigned");
}

/** The first label of ECL Watch's host name, and then that of any query service's. */
export function hostLabels(settings: CertificateSettings): string[] {
  const { eclwatch, queries } = endpointNames(settings.a_record_name);
  return hasQueryService(settings) ? [eclwatch, queries] : [eclwatch];
}
