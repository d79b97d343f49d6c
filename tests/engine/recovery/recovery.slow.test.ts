// What a stack comes back from: a hand edit, a teardown that was given up, and a variable that was meant for one run.
import { expect } from "chai";
import { THEIRS } from "../../settings";
import { replicas } from "./mishaps";
import { itWithChart, UP, useStack } from "../stack";

const vault = (name: string) => ({ key_vault_id: `${THEIRS}/Microsoft.KeyVault/vaults/${name}` });

describe("a live stack", () => {
  const stack = useStack(vault("team"), (opened) => opened.succeed(UP, { PULUMI_K8S_DELETE_UNREACHABLE: "true" }));
  const resources = async () => (await stack().state()).deployment.resources;

  it("does not remember PULUMI_K8S_DELETE_UNREACHABLE", async () => {
    const provider = (await resources()).find(({ urn }) => urn.endsWith("::aks-kubernetes"));
    expect(provider.inputs).to.have.property("clusterIdentifier");
    expect(provider.inputs).not.to.have.property("deleteUnreachable");
  });

  it("warns of a slow preview when the allow-list gains an address", async () => {
    const { output } = await stack().succeed(["preview"], { HPCC_AKS_DEPLOYER_IP: "198.51.100.9" });
    expect(output).to.match(/do not include 198\.51\.100\.9\/32 yet.*PULUMI_K8S_CLIENT_TIMEOUT/);
  });

  it("keeps a secret address out of that warning", async () => {
    await stack().succeed(["config", "set", "--secret", "aks_admin_ip_cidr_map", '{"home": "198.51.100.77"}']);
    const { output } = await stack().succeed(["preview"]);
    await stack().succeed(["config", "rm", "aks_admin_ip_cidr_map"]);
    expect(output).to.include("do not include [secret] yet").and.not.include("198.51.100.77");
  });

  it("sets a new password over a hand edit of the login", async () => {
    const api = await stack().rehearsal.kubernetes();
    const [path, edited] = ["/api/v1/namespaces/hpcc/secrets/hpcc-htpasswd", btoa("by:hand")];
    await api.patch(`${path}?fieldManager=lens`, { data: { htpasswd: edited } });
    stack().configure({ ...vault("other"), credentials_version: "2" });
    await stack().up();
    expect(atob((await api.call("GET", path)).data.htpasswd)).to.match(/^jdoe:/);
  });

  itWithChart("starts HPCC again after the step that stops it was replaced", async () => {
    const before = await replicas(stack());
    expect(await stack().up("--replace", "**::hpcc-shutdown")).to.include("delete Command hpcc-shutdown");
    expect(await replicas(stack())).to.deep.equal(before);
  });

  it("publishes the login again in a vault that still holds an earlier one", async () => {
    const [{ body }] = stack().azure.all("Secret");
    stack().configure({ ...vault("team"), credentials_version: "2" });
    await stack().up();
    // As if the deployer had not been allowed to delete it.
    await stack().azure.put("Secret", body);
    stack().configure({ ...vault("other"), credentials_version: "2" });
    await stack().up();
    expect(
      stack()
        .azure.all("Secret")
        .map((secret) => secret.body.vaultName),
    ).to.deep.equal(["other", "other"]);
  });
});
