// What real Helm makes of authn_ldap.
import { dirname } from "node:path";
import { expect } from "chai";
import { NEWEST_HPCC } from "../../components/chart/versions";
import { cachedChart } from "../../rehearsal/charts";
import { findTool } from "../../rehearsal/tools";
import { LDAP_SETTINGS } from "../features/ldap-sample";
import { render, type Rendered, valuesFor } from "./render";

const TEAMS = "ou=teams,dc=example,dc=com";

describe("authn_ldap.groups_dn", () => {
  it("is where ECL Watch and the query service look for groups, and is otherwise ou=groups in base_dn", async () => {
    const groupsWith = async (keys: object) => {
      const authn_ldap = { ...LDAP_SETTINGS.authn_ldap, ...keys };
      const { values } = await valuesFor(NEWEST_HPCC, { ...LDAP_SETTINGS, authn_ldap, aks_enable_roxie: true });
      return Object.fromEntries(
        values.esp.flatMap(({ application, ldap }) => (ldap ? [[application, ldap.groupsBasedn]] : [])),
      );
    };
    const usual = "ou=groups,ou=hpcc,dc=example,dc=com";
    expect(await groupsWith({ groups_dn: TEAMS })).to.deep.equal({ eclwatch: TEAMS, eclqueries: TEAMS });
    expect(await groupsWith({})).to.deep.equal({ eclwatch: usual, eclqueries: usual });
  });
});

describe(`authn_ldap under the chart ${NEWEST_HPCC}`, () => {
  let rendered: Rendered;
  before(async function () {
    if (!cachedChart(NEWEST_HPCC) || !findTool("helm")) this.skip();
    const authn_ldap = { ...LDAP_SETTINGS.authn_ldap, base_dn: "OU=Big Data,DC=example,DC=com", groups_dn: TEAMS };
    rendered = await render(NEWEST_HPCC, { ...LDAP_SETTINGS, authn_ldap, aks_enable_roxie: true });
  });

  for (const kind of ["eclwatch", "queries"])
    it(`has ${kind} check the directory against a certificate that its pod mounts`, () => {
      const { name } = rendered.endpoints[kind];
      const { auth, ldap } = rendered.config(name).esp;
      expect({ auth, ...ldap }).to.include({ auth: "ldap", ldapProtocol: "ldaps", ldapTLSValidation: "strict" });
      const { containers, volumes } = rendered.pods.find((pod) => pod.name === name).spec;
      const mount = containers[0].volumeMounts.find(({ mountPath }) => mountPath === dirname(ldap.ldapCACertFile));
      expect(mount.mountPath).to.equal(`/opt/HPCCSystems/secrets/authn/${ldap.ldapAdminSecretKey}`);
      expect(volumes.find((volume) => volume.name === mount.name).secret.secretName).to.equal("hpcc-ldap");
    });

  it("passes groups_dn on to both", () => {
    for (const kind of ["eclwatch", "queries"])
      expect(rendered.config(rendered.endpoints[kind].name).esp.ldap.groupsBasedn, kind).to.equal(TEAMS);
  });

  it("tells ECL Watch where the query service's rights are, which the chart writes without quotes", () => {
    const { config, endpoints } = rendered;
    const queries = config(endpoints.eclwatch.name).global.services.find(({ type }) => type === "eclqueries");
    expect(queries.resourcesBasedn).to.equal("ou=SMC,ou=big data,dc=example,dc=com");
  });

  it("leaves Dali and the internal service independent of the directory", () => {
    expect([rendered.config("mydali").dali.auth, rendered.config("eclservices").esp.auth]).to.deep.equal([
      "none",
      "none",
    ]);
  });

  it("keeps the password out of the values", () => {
    expect(JSON.stringify(rendered.values)).to.include("ldap.example.com").and.not.include("wörd");
  });
});
