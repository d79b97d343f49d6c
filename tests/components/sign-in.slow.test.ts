import { expect } from "chai";
import { DNS_ZONE, HTPASSWD_LINE, ownCertificate, QUERY_LINE } from "../settings";
import { deployInProcess } from "./in-process";

const CLIENT = "11111111-2222-4333-8444-555555555555";
const groups = (names: string, more = {}) => ({ authn_entra: { groups: names, ...more } });

describe("authn_entra", () => {
  it("says which group an update takes the sign-in from", async () => {
    const both = await deployInProcess(groups(["Engineers", "Analysts"]));
    expect(both.warnings).to.deep.equal([]);
    const one = await deployInProcess(groups("Engineers"), both);
    expect(one.warnings.join("\n")).to.match(
      /^[^\n]*This update takes the sign-in to ECL Watch away from Analysts \([^\n]*$/,
    );
    expect((await deployInProcess({}, one)).warnings.join()).to.include("away from Engineers");
  });

  it("registers nothing with client_id, and says what that application needs", async () => {
    const { resources, outputs, azure } = await deployInProcess(
      groups("Engineers", { client_id: CLIENT.toUpperCase() }),
    );
    expect(resources.filter(({ type }) => type.startsWith("azuread:"))).to.deep.equal([]);
    expect(outputs.entra_application).to.include({
      client_id: CLIENT,
      redirect_uri: `${outputs.eclwatch_url}/oauth2/callback`,
      subject: "system:serviceaccount:hpcc:eclwatch-microsoft-entra-proxy",
    });
    expect(outputs.entra_application.issuer).to.equal(
      azure.all("ManagedCluster")[0].computed.shown.oidcIssuerProfile.issuerURL,
    );
  });

  it("leaves ECL Watch alone until its application is registered", async () => {
    const { options } = (await deployInProcess(groups("Engineers"))).find("hpcc-release");
    const first = options.dependsOn.map((each) => each.__pulumiType).filter((type) => type?.startsWith("azuread:"));
    expect(first).to.have.length(3);
  });

  it("refuses a person among the groups", async () => {
    const person = "00000000-0000-4000-8000-000000000003";
    expect(await deployInProcess(groups(person)).catch(String)).to.match(/authn_entra.groups.*did not find it/);
  });
});

describe("the logins and the certificate's key", () => {
  it("are secret in every input, and cert-manager gets no right on the zone", async () => {
    const own = ownCertificate();
    const logins = { authn_htpasswd: HTPASSWD_LINE, query_htpasswd: QUERY_LINE, aks_enable_roxie: true };
    const deployment = await deployInProcess({ ...DNS_ZONE, ...own, ...logins, ...groups("Engineers") });
    const plain = JSON.stringify(
      deployment.resources.map(({ marked }) => marked),
      (key, value) => (key === "secret" && !value?.secretName ? undefined : value),
    );
    const cookieSecret = deployment.find("hpcc-proxy", "Secret").inputs.stringData["cookie-secret"];
    for (const secret of ["PRIVATE KEY", HTPASSWD_LINE.slice(-20), cookieSecret]) expect(plain).to.not.include(secret);
    expect(plain).to.include("public-wild-tls");
    expect(deployment.find("aks-zone-grant")).to.equal(undefined);
  });
});
