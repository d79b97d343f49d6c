// What real Helm makes of authn_entra, query_htpasswd and tls_certificate together.
import { expect } from "chai";
import { cachedChart } from "../../rehearsal/charts";
import { findTool } from "../../rehearsal/tools";
import { DNS_ZONE, ownCertificate, QUERY_LINE } from "../settings";
import { render } from "./render";

const SETTINGS = { ...DNS_ZONE, aks_enable_roxie: true, enable_internal_tls: true };
const SIGN_IN = { authn_entra: { groups: "Data Engineers" }, query_htpasswd: QUERY_LINE };

export function describeSignIn(version: string) {
  describe(`signing in under the chart ${version}`, () => {
    let plain, rendered;
    before(async function () {
      if (!cachedChart(version) || !findTool("helm")) this.skip();
      plain = await render(version, SETTINGS);
      rendered = await render(version, { ...SETTINGS, ...SIGN_IN, ...ownCertificate() });
    });
    const named = (from, kind: string, name = "eclwatch") =>
      from.all(kind).find(({ metadata }) => metadata.name === name);

    it("leaves ECL Watch's Service as it is, and takes the pod that has no login from behind it", () => {
      expect(named(rendered, "Service")).to.deep.equal(named(plain, "Service"));
      const { selector } = named(rendered, "Service").spec;
      const selected = (from) =>
        from.all("Deployment").filter(({ spec }) => spec.template.metadata.labels.server === selector.server);
      expect([selected(plain).length, selected(rendered).length]).to.deep.equal([1, 0]);
      expect(named(rendered, "Deployment").spec.selector).to.deep.equal(named(plain, "Deployment").spec.selector);
      expect(rendered.config("eclwatch").esp.auth).to.equal("none");
    });

    it("has no network policy that admits everyone to ECL Watch", () => {
      const admitsAll = (from) => named(from, "NetworkPolicy").spec.ingress.some((rule) => rule.from === undefined);
      expect([admitsAll(plain), admitsAll(rendered)]).to.deep.equal([true, false]);
    });

    it("gives the query service the second file of logins, and the certificate", () => {
      const { authNZ, tls, tls_config } = rendered.config("eclwatch-queries").esp;
      const { containers, volumes } = rendered.pods.find(({ name }) => name === "eclwatch-queries").spec;
      const secretAt = (file: string) => {
        const mount = containers[0].volumeMounts.find(({ mountPath }) => file.startsWith(`${mountPath}/`));
        return `${volumes.find(({ name }) => name === mount.name).secret.secretName}${file.slice(mount.mountPath.length)}`;
      };
      expect(secretAt(authNZ.htpasswdSecMgr.htpasswdFile)).to.equal("hpcc-htpasswd/queries");
      expect([tls, secretAt(tls_config.certificate)]).to.deep.equal([true, "public-wild-tls/tls.crt"]);
      const asked = rendered.all("Certificate").filter(({ spec }) => spec.secretName === "public-wild-tls");
      expect(asked.filter(({ spec }) => spec.issuerRef.name !== "none-own-certificate")).to.deep.equal([]);
    });
  });
}
