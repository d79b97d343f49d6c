import { generate } from "selfsigned";

/** The four settings that every stack needs. */
export const REQUIRED = {
  admin_username: "jdoe",
  aks_admin_name: "Jane Doe",
  aks_admin_email: "jane.doe@example.com",
  aks_azure_region: "eastus",
};

export const DNS_ZONE = { aks_dns_zone_name: "hpcc.example.com", aks_dns_zone_resource_group_name: "dns" };

/** The start of the id of a resource that the user already has, in the rehearsal's subscription. */
export const THEIRS = "/subscriptions/00000000-0000-4000-8000-00000000a2e0/resourceGroups/platform/providers";
export const THEIR_SUBNET = `${THEIRS}/Microsoft.Network/virtualNetworks/spoke/subnets/aks`;
export const THEIR_SHARE = `${THEIRS}/Microsoft.Storage/storageAccounts/files/fileServices/default/shares/feed`;
export const THEIR_LAKE = `${THEIRS}/Microsoft.Storage/storageAccounts/lake/blobServices/default/containers/raw`;

export const HTPASSWD_LINE = "alice:$2y$05$c4WoMPo3SXsafkva.HHa6uXQZWr7oboPiC2bT/r7q1BB8I2s0BRqC";

export const QUERY_LINE = HTPASSWD_LINE.replace("alice", "billing");

/** A new self-signed certificate and its key, as settings. */
export function ownCertificate(hosts = ["*.hpcc.example.com"], options = {}) {
  const extensions = [{ name: "subjectAltName", altNames: hosts.map((value) => ({ type: 2, value })) }];
  const made = generate([{ name: "commonName", value: "eclwatch.hpcc.example.com" }], {
    ...{ keySize: 2048, algorithm: "sha256", days: 365, extensions },
    ...options,
  });
  return { tls_certificate: made.cert, tls_private_key: made.private };
}

/** For what must be the same at every run: self-signed for *.hpcc.example.com, from 2020 to 2126. It guards nothing. */
export const LASTING_CERTIFICATE = {
  tls_certificate: `-----BEGIN CERTIFICATE-----
MIIBeTCCAR+gAwIBAgIBATAKBggqhkjOPQQDAjAkMSIwIAYDVQQDDBllY2x3YXRj
aC5ocGNjLmV4YW1wbGUuY29tMCAXDTIwMDEwMTAwMDAwMFoYDzIxMjYwMTAxMDAw
MDAwWjAkMSIwIAYDVQQDDBllY2x3YXRjaC5ocGNjLmV4YW1wbGUuY29tMFkwEwYH
KoZIzj0CAQYIKoZIzj0DAQcDQgAEOB0h7d+k2B061ACXP0teAJ3rvjD4raxl2CTC
G0blT6X3ZrxuQulHlqcs3Hx8KDpdvQDenCa8LjYCev4F3+xl1KNAMD4wHQYDVR0R
BBYwFIISKi5ocGNjLmV4YW1wbGUuY29tMB0GA1UdDgQWBBQx7Gr8kmD+6aGhGKqY
jMP2gBXDrjAKBggqhkjOPQQDAgNIADBFAiEA0ERtUiaf+eBM2TmESLCG596yHpnC
yeqpUq5Izb2pLaICIAwNTOsniKcol80k6heBTfufDO45O3zf85NiYLpj0GGK
-----END CERTIFICATE-----
`,
  tls_private_key: `-----BEGIN PRIVATE KEY-----
MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgB2r5cIeb5/6RIQ3Z
9YAV2QAFMtGhIPe/N8KvrQXGn8uhRANCAAQ4HSHt36TYHTrUAJc/S14Aneu+MPit
rGXYJMIbRuVPpfdmvG5C6UeWpyzcfHwoOl29AN6cJrwuNgJ6/gXf7GXU
-----END PRIVATE KEY-----
`,
};

/** As `gpg --armor --export` printed them. */
export const PUBLIC_KEYS = [
  `-----BEGIN PGP PUBLIC KEY BLOCK-----

mDMEay/uPxYJKwYBBAHaRw8BAQdA9F0wxTDMZng6cMWOJ4FtlUOvPLf6AMBFavE0
pHayObq0DFRlc3Qga2V5IG9uZYiQBBMWCAA4FiEEpgFx6ZQi9ax0R3rR3xe2PlNL
VCoFAmsv7j8CGwMFCwkIBwIGFQoJCAsCBBYCAwECHgECF4AACgkQ3xe2PlNLVCoZ
gAD/elYDkkMaQ/Aq5ytPG2I4fIIGXlpeeJ8LB9T11RIdymIBAN4m3CUN57AfPWpG
mK6uYcaLRd74FgMKAf12+mzj13YF
=Jg1y
-----END PGP PUBLIC KEY BLOCK-----
`,
  `-----BEGIN PGP PUBLIC KEY BLOCK-----

mDMEay/uPxYJKwYBBAHaRw8BAQdAjO7y/SRzvOpHhbtJFu5DVykw6TGpVw0RnU/d
GlUPYrG0DFRlc3Qga2V5IHR3b4iQBBMWCAA4FiEEM1Dy5Km3Dg0eRWg8BGQvUtr/
WisFAmsv7j8CGwMFCwkIBwIGFQoJCAsCBBYCAwECHgECF4AACgkQBGQvUtr/Wis6
JQEA9cO2M6Qcp4OBITQ1lQB5lGr+HPa1ksOUf7kiIlt5VDEBANK8NNFi3mZM6/Eb
5dR0ainuQIZusMywYGp9LpP6oKMN
=mNt4
-----END PGP PUBLIC KEY BLOCK-----
`,
];
