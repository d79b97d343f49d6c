import { logins } from "../../components/features/logins/feature";
import { expect } from "chai";
import { HTPASSWD_LINE, QUERY_LINE, THEIRS } from "../settings";
import { LDAP_SETTINGS } from "./ldap-sample";
import { faultsOf, planOf, poolOf } from "../plan/support";

const ENTRA = { authn_entra: { groups: "Data Engineers" } };
const QUERIES = { aks_enable_roxie: true, query_htpasswd: QUERY_LINE };
const APACHE_MD5 = "bob:$apr1$lZL6V/ci$eIMz/iKDkbtys/uU7LEK00";
const eclwatch = (entry) => ({ helm_values: { esp: { eclwatch: entry } } });

// prettier-ignore
const REFUSED: [key: string, message: RegExp, settings: object][] = [
  ["authn_entra.groups", /at least one security group/, { authn_entra: { client_id: "11111111-2222-4333-8444-555555555555" } }],
  ["authn_entra.groups", /at least one security group/, { authn_entra: { groups: [] } }],
  ["authn_entra.client_id", /a GUID/, { authn_entra: { groups: "a", client_id: "my app" } }],
  ["authn_disabled", /authn_entra is set too/, { ...ENTRA, authn_disabled: true }],
  ["authn_disabled", /query_htpasswd is set too/, { ...QUERIES, authn_disabled: true }],
  ["authn_ldap", /authn_entra is set too/, { ...ENTRA, ...LDAP_SETTINGS }],
  ["authn_ldap", /authn_htpasswd is set too/, { authn_htpasswd: HTPASSWD_LINE, ...LDAP_SETTINGS }],
  ["query_htpasswd", /a right in the directory/, { ...QUERIES, ...LDAP_SETTINGS }],
  ["query_htpasswd", /no Roxie/, { query_htpasswd: QUERY_LINE }],
  ["query_htpasswd", /Line 1: the password is plain text/, { ...QUERIES, query_htpasswd: "billing:secret" }],
  ["query_htpasswd", /Line 2: ECL Watch has a user of this name/, { ...QUERIES, query_htpasswd: `${QUERY_LINE}\n${HTPASSWD_LINE}`, authn_htpasswd: HTPASSWD_LINE }],
  ["query_htpasswd", /Line 1: ECL Watch has a user of this name/, { ...QUERIES, admin_username: "billing" }],
  ["authn_htpasswd", /Line 2: .*proxy cannot verify this hash/, { ...ENTRA, authn_htpasswd: `${HTPASSWD_LINE}\n${APACHE_MD5}` }],
  ["authn_htpasswd", /no quotation mark/, { ...ENTRA, authn_htpasswd: `"${HTPASSWD_LINE}` }],
  ["helm_values.esp.eclwatch.labels.server", /lose the stack's login/, { ...ENTRA, ...eclwatch({ labels: { server: "eclwatch" } }) }],
  ["helm_values.esp.eclwatch.labels.server", /lose the stack's login/, { ...ENTRA, ...eclwatch({ labels: null }) }],
  ["helm_values.esp.eclwatch.service.ingress", /lose the stack's login/, { ...ENTRA, ...eclwatch({ service: { ingress: [{}] } }) }],
  ["helm_values.esp.eclwatch.service.port", /lead nowhere/, { ...ENTRA, ...eclwatch({ service: { port: 8010 } }) }],
  ["helm_values.certificates.issuers.public.wildcard", /would not be found/, { ...ENTRA, helm_values: { certificates: { issuers: { public: { wildcard: true } } } } }],
  ["helm_values.esp.eclwatch.ldap.ldapTLSValidation", /lose the stack's login/, { ...LDAP_SETTINGS, ...eclwatch({ ldap: { ldapTLSValidation: "disabled" } }) }],
];

describe("the ways to sign in", () => {
  for (const [key, message, settings] of REFUSED) {
    it(`refuse ${key}: ${message.source}`, () => {
      const faults = faultsOf(settings);
      expect(faults.map((fault) => fault.key)).to.deep.equal([key]);
      expect(faults[0].message).to.match(message);
    });
  }

  it("are one description in the plan", () => {
    const described = (settings) => {
      const { kind, username, entra, queryLogins } = planOf(settings).login;
      return [kind, username, entra, queryLogins];
    };
    expect(described({})).to.deep.equal(["generated", "jdoe", false, false]);
    expect(described({ ...ENTRA, ...QUERIES, authn_htpasswd: HTPASSWD_LINE })).to.deep.equal([
      "htpasswd",
      "jdoe",
      true,
      true,
    ]);
    expect(described(LDAP_SETTINGS)).to.deep.equal(["ldap", "hpcc", false, false]);
    expect(described({ authn_disabled: true })).to.deep.equal(["none", undefined, false, false]);
  });

  it("leave key_vault_id to a backup's password when the login is not generated", () => {
    const settings = { authn_htpasswd: HTPASSWD_LINE, key_vault_id: `${THEIRS}/Microsoft.KeyVault/vaults/team` };
    expect([faultsOf(settings).length, faultsOf({ ...settings, backup: true }).length]).to.deep.equal([1, 0]);
  });

  it("read Entra's groups as people type them", () => {
    const typed = [
      { groups: "Data Engineers, Analysts" },
      '{"groups": ["Data Engineers", " Analysts", "Analysts"]}',
      "groups: [Data Engineers, Analysts]",
    ];
    for (const authn_entra of typed)
      expect(planOf({ authn_entra }).settings.authn_entra.groups).to.deep.equal(["Data Engineers", "Analysts"]);
  });

  it("clean the query logins, which may have any hash that HPCC knows", () => {
    const query_htpasswd = `\uFEFF# callers\r\n${QUERY_LINE} \r\n\r\n${APACHE_MD5}`;
    const { settings } = planOf({ ...ENTRA, ...QUERIES, query_htpasswd });
    expect(logins.releaseArgs({ inputs: settings }).queryHtpasswd).to.equal(`${QUERY_LINE}\n${APACHE_MD5}\n`);
  });

  it("accept other labels on an ECL Watch behind the proxy, and count the proxy's pod", () => {
    const { warnings, capacity } = planOf({ ...ENTRA, ...eclwatch({ labels: { team: "data" } }) });
    expect(warnings).to.deep.equal([]);
    expect(capacity.pools.find(({ role }) => role === "services").runs).to.include("sign-in proxy");
  });

  it("count the proxy's pod among the idle ones when helm_values resizes a service", () => {
    const almostFull = eclwatch({ resources: { cpu: "2040m" } });
    expect([{}, ENTRA].map((login) => poolOf({ ...almostFull, ...login }, "serv").minCount)).to.deep.equal([1, 2]);
  });
});
