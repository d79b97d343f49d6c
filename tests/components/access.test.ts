// How the program reaches the cluster and its charts.
import { expect } from "chai";
import { kubelogin } from "../../rehearsal/azure/kubelogin";
import { TENANT } from "../../rehearsal/world";
import { DNS_ZONE } from "../settings";
import { deployInProcess } from "./in-process";

describe("the kubeconfig", () => {
  const argsIn = ({ outputs }) => JSON.parse(outputs.kubeconfig).users[0].user.exec.args;

  for (const kubelogin_mode of ["azurecli", "azd", "spn", "workloadidentity", "msi", "azurepipelines"]) {
    it(`signs in with kubelogin_mode ${kubelogin_mode} and no variables but Pulumi's`, async () => {
      const deployment = await deployInProcess({ kubelogin_mode, components: "vnet,aks" });
      const args = argsIn(deployment);
      expect(args.join(" ")).to.include(`--login ${kubelogin_mode} `);
      expect(await kubelogin(deployment.azure, String)({ args, env: {}, write() {} } as never)).to.equal(0);
    });
  }

  it("names the tenant that Azure reports for the cluster", async () => {
    expect(argsIn(await deployInProcess({ components: "vnet,aks" })).join(" ")).to.include(`--tenant-id ${TENANT}`);
  });
});

describe("the Kubernetes provider", () => {
  afterEach(() => delete process.env.PULUMI_K8S_DELETE_UNREACHABLE);

  it("keeps no variable of one run among its inputs", async () => {
    process.env.PULUMI_K8S_DELETE_UNREACHABLE = "true";
    const { inputs } = (await deployInProcess({ components: "vnet,aks" })).find("aks-kubernetes");
    expect(inputs).to.include({ enablePatchForce: "true" }).and.not.have.property("deleteUnreachable");
  });
});

describe("the ClusterIssuers", () => {
  it("are awaited only where HPCC needs the account, so that another authority's outage stops nothing", async () => {
    const { resources } = await deployInProcess({ ...DNS_ZONE, tls_issuer: "staging", components: "vnet,aks" });
    const awaited = resources.filter(({ kind, inputs }) => kind === "ClusterIssuer" && inputs.metadata.annotations);
    expect(awaited.map(({ inputs }) => inputs.metadata)).to.deep.equal([
      { name: "letsencrypt-staging", annotations: { "pulumi.com/waitFor": "condition=Ready" } },
    ]);
  });
});

describe("cert_manager_chart", () => {
  const release = async (cert_manager_chart: string) =>
    (await deployInProcess({ cert_manager_chart, components: "vnet,aks" })).find("aks-cert-manager").inputs;

  it("names a registry or a Helm repository", async () => {
    const [reference, repo] = ["oci://mirror.example.com/cm", "https://charts.example.com"];
    expect(await release(reference))
      .to.include({ chart: reference })
      .and.not.have.property("repositoryOpts");
    expect(await release(repo)).to.deep.include({ chart: "cert-manager", repositoryOpts: { repo } });
  });
});

describe("the advice to peer a new network", () => {
  const PRIVATE = { cluster_private_cluster: true, hpcc_user_ip_cidr_list: "10.0.0.0/8" };
  const isAdvised = ({ warnings }) => warnings.some((warning) => warning.includes("peer the network"));

  it("comes only while the network is still to be made with the cluster, since it would delete a live one", async () => {
    const network = await deployInProcess({ ...PRIVATE, components: "vnet" });
    const atOnce = await deployInProcess({ ...PRIVATE, components: "vnet,aks" });
    const later = await deployInProcess({ ...PRIVATE, components: "vnet,aks" }, atOnce);
    expect([network, atOnce, later].map(isAdvised)).to.deep.equal([false, true, false]);
  });
});
