import { expect } from "chai";
import { ldap } from "../../components/features/ldap/feature";
import { formatDiagnostic } from "../../components/util/diagnostics";
import { AUTHORITY, LDAP_SETTINGS, SIGNED } from "./ldap-sample";
import { faultsOf, planOf } from "../plan/support";

const withKeys = (keys, more = {}) => ({
  ...LDAP_SETTINGS,
  authn_ldap: { ...LDAP_SETTINGS.authn_ldap, ...keys },
  ...more,
});
function read(keys) {
  const { settings } = planOf(withKeys(keys));
  return ldap.releaseArgs({ settings, inputs: settings }).login.ldap;
}
const refusal = (keys, more = {}) => faultsOf(withKeys(keys, more)).map(formatDiagnostic).join("\n");

describe("authn_ldap", () => {
  const SAME = {
    "a URL": { server: " LDAPS://Ldap.Example.com:636/ " },
    "a short word for the server": { server_type: "389-ds" },
    "a number for the server": { server_type: 389 },
    "names as Windows shows them": {
      base_dn: '"OU=HPCC, DC=example, DC=com"',
      users_dn: "OU = People,DC=example,DC=com",
    },
    "a certificate saved on Windows": { ca_certificate: `\uFEFF${AUTHORITY.replaceAll("\n", "\r\n")}` },
    "an indented certificate": { ca_certificate: AUTHORITY.replace(/^/gm, "    ") },
    "a certificate that YAML has joined": { ca_certificate: AUTHORITY.replaceAll("\n", " ") },
    "a certificate copied from JSON": { ca_certificate: JSON.stringify(AUTHORITY) },
    "a certificate under OpenSSL's words": { ca_certificate: `Bag Attributes\nsubject=CN=Example Root\n${AUTHORITY}` },
  };
  for (const [way, keys] of Object.entries(SAME))
    it(`reads ${way} as the clean form`, () => expect(read(keys)).to.deep.equal(read({})));

  it("keeps a port, a chain, spaces within a name, and the password as typed", () => {
    const keys = {
      server: "10.1.2.3:3269",
      ca_certificate: SIGNED + AUTHORITY,
      users_dn: "OU=AADDC Users,DC=example,DC=com",
    };
    expect(read(keys)).to.include({
      host: "10.1.2.3",
      port: 3269,
      caCertificate: SIGNED + AUTHORITY,
      usersDn: "ou=aaddc users,dc=example,dc=com",
      password: LDAP_SETTINGS.authn_ldap_password,
    });
  });

  it("takes HPCC's and Microsoft's words for Active Directory", () => {
    for (const server_type of ["Active Directory", "AD", "AzureActiveDirectory", "Entra Domain Services"])
      expect(read({ server_type }).serverType).to.equal("ActiveDirectory");
  });

  const REFUSED = [
    ["server", "ldap://ldap.example.com", "plain LDAP"],
    ["server", "ldap.example.com:389", "plain LDAP"],
    ["server", "1dc-east.example.com", "range of addresses"],
    ["server", "one.example.com,two.example.com", "Give the host name"],
    ["server", "ldap.example.com:70000", "Give the host name"],
    ["server_type", "OpenLDAP", "Give one of"],
    ["base_dn", "dc=example,dc=com", "for HPCC alone"],
    ["base_dn", "ou=hpcc", "for HPCC alone"],
    ["base_dn", "ou=R&D,dc=example,dc=com", "only letters, digits"],
    ["users_dn", "ou=Smith\\, Jones,dc=example,dc=com", "only letters, digits"],
    ["users_dn", "ou=people,dc=example,dc=org", "one domain"],
    ["groups_dn", "ou=groups,dc=sub,dc=example,dc=com", "one domain"],
    ["username", "uid=hpcc,ou=people,dc=example,dc=com", "login name alone"],
    ["username", "EXAMPLE\\hpcc", "login name alone"],
    ["ca_certificate", "ca.pem", "the text of a certificate"],
    ["ca_certificate", AUTHORITY.split("\n").toSpliced(2, 1).join("\n"), "damaged"],
    ["ca_certificate", AUTHORITY.slice(0, 200), "cut short"],
    ["ca_certificate", SIGNED, "no root certificate"],
    ["ca_certificate", AUTHORITY + AUTHORITY.replaceAll("CERTIFICATE", "PRIVATE KEY"), "private key"],
  ];
  for (const [key, value, cause] of REFUSED)
    it(`refuses ${key} ${value.split("\n")[0]}: ${cause}`, () =>
      expect(refusal({ [key]: value }))
        .to.match(new RegExp(`^authn_ldap\\.${key}\\b.*$`))
        .and.include(cause));

  it("names every missing key at once", () => {
    const faults = faultsOf({ ...LDAP_SETTINGS, authn_ldap: { server: "ldap.example.com" } });
    const missing = ["server_type", "ca_certificate", "base_dn", "users_dn", "username"];
    expect(faults.map(({ key }) => key)).to.have.members(missing.map((key) => `authn_ldap.${key}`));
    for (const { message } of faults) expect(message).to.include("It is required.");
  });

  it("needs its password, which means nothing alone, and shows no password", () => {
    expect(refusal({}, { authn_ldap_password: undefined })).to.include("authn_ldap_password: It is required");
    for (const text of [refusal({}, { authn_ldap: undefined }), refusal({ password: "hunter2" })])
      expect(text)
        .to.include("password")
        .and.not.match(/wörd|hunter2/);
  });

  it("is refused on an HPCC that would accept any certificate", () => {
    const image = (version) => ({ helm_values: { global: { image: { version } } } });
    for (const more of [
      { hpcc_version: "10.6.4" },
      { hpcc_version: "9.14.100" },
      { hpcc_image: "platform-core:10.4.34" },
      image("10.2.60"),
    ])
      expect(refusal({}, more), JSON.stringify(more)).to.include("cannot check a directory's certificate");
    for (const more of [{ hpcc_version: "10.6.6" }, { hpcc_image: "registry.example.com/platform-core:2.1.0" }])
      expect(refusal({}, more)).to.equal("");
  });
});
