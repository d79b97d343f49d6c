// The guard over an edit of a deployment in this process, with `deploy` and without.
import * as pulumi from "@pulumi/pulumi";
import { expect } from "chai";
import { AksCluster, deploy, ExternalStorage, planDeployment, Vnet } from "../../components";
import { DEPLOYERS } from "../../rehearsal/world";
import { type Deployment, DEPLOYER, deployInProcess } from "../components/in-process";
import { REQUIRED, THEIR_SUBNET } from "../settings";

const SITE = { location: "eastus2" };
const running = (program: () => unknown, earlier?: Deployment, typed = {}) =>
  deployInProcess(typed, earlier, { run: async () => (program(), {}) });

describe("components that a program puts together", () => {
  it("refuse to replace Dali's account in the update that makes it persistent", async () => {
    const storage = (more: object) => () => new ExternalStorage("mine", { ...SITE, subnetId: THEIR_SUBNET, ...more });
    const first = await running(storage({}), undefined, { cluster_subnet_id: THEIR_SUBNET });
    expect(await running(storage({ persistent: true, premium: true }), first).catch(String)).to.match(
      /no code allows while persistent is true.*deletes the storage account hpccdali.*the argument premium of mine/s,
    );
  });

  it("need no routeTableId for the subnet of a Vnet, as in 0.1.0", async () => {
    const { azure } = await running(
      () =>
        new AksCluster("aks", {
          ...SITE,
          network: { subnetId: new Vnet("vnet", SITE).nodeSubnetId },
          pools: planDeployment(REQUIRED).capacity.pools,
          api: { allowedRanges: [`${DEPLOYER}/32`] },
          deployer: { objectId: DEPLOYERS.me.objectId, type: "User" },
        }),
    );
    expect(azure.all("ManagedCluster")).to.have.length(1);
    expect(azure.all("RoleAssignment", azure.all("RouteTable")[0].id)).to.have.length(1);
  });
});

describe("a stack's own words", () => {
  it("stay readable when a secret tag holds one of them", async () => {
    const first = await deployInProcess();
    const typed = { ...REQUIRED, storage_data_accounts: 3, extra_tags: pulumi.secret({ team: "data" }) };
    const refusal = await deployInProcess({}, first, { run: () => deploy(typed) }).catch(String);
    expect(refusal).to.include("storage_data_accounts").and.include("logical file").and.not.include("[secret]");
  });
});

describe("the application for sign-in", () => {
  it("is no longer owned by someone who is taken out of cluster_admins", async () => {
    const entra = { authn_entra: { groups: ["Engineers"] } };
    const ownersIn = ({ resources }) => resources.find(({ kind }) => kind === "Application").inputs.owners;
    const first = await deployInProcess({ ...entra, cluster_admins: ["colleague@example.com"] });
    expect(ownersIn(first)).to.have.length(2);
    expect(ownersIn(await deployInProcess(entra, first))).to.deep.equal([DEPLOYERS.me.objectId]);
  });
});
