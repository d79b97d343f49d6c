// The guards for versions and the drain timeout, in the whole program.
import { expect } from "chai";
import { patchAutomatically } from "../../rehearsal/azure/automatic-patch";
import { type Deployment, deployInProcess, deployWithConsent } from "./in-process";

const clusterOf = ({ azure }: Deployment) => azure.all("ManagedCluster")[0];

/** The message, from a run that has registered nothing but its stack. */
async function refusalOf(settings, earlier: Deployment) {
  const { message, deployment } = await deployInProcess(settings, earlier).then(
    () => expect.fail("The run was not refused."),
    (error) => error,
  );
  expect(deployment.resources.filter(({ kind }) => kind !== "Stack")).to.deep.equal([]);
  return message;
}

describe("versions that the deployed ones rule out", () => {
  afterEach(() => delete process.env.HPCC_AKS_ALLOW_DOWNGRADE);

  it("are refused together before any resource, each with its way", async () => {
    const first = await deployInProcess({ kubernetes_version: "1.35" });
    expect(await refusalOf({ kubernetes_version: "1.37", hpcc_version: "9.8.126" }, first))
      .to.include("2 settings are invalid")
      .and.match(
        /hpcc_version: HPCC 9.8.126 .* from 10.6.12.*HPCC_AKS_ALLOW_DOWNGRADE=true, then run `hpcc-aks restore`/,
      )
      .and.match(/kubernetes_version = "1.37": The cluster runs 1.35.2.* Set it to 1.36 and run `pulumi up`/);
    expect(await refusalOf({ kubernetes_version: "1.35", hpcc_image: "platform-core:10.2.60" }, first)).to.include(
      "hpcc_image: HPCC 10.2.60 is a downgrade",
    );
  });

  it("follow a cluster that has moved on without the state", async () => {
    const first = await deployInProcess({ kubernetes_version: "1.35" });
    patchAutomatically(first.azure, clusterOf(first), "1.36.2");
    expect(await refusalOf({ kubernetes_version: "1.35" }, first)).to.include("cannot go down. Set it to 1.36");
    const next = await deployInProcess({ kubernetes_version: "1.37" }, first);
    expect(clusterOf(next).computed.shown.currentKubernetesVersion).to.equal("1.37.2");
  });

  it("include a downgrade on data that has outlived its release, but not on new storage", async () => {
    const dataOnly = await deployWithConsent({ components: "vnet,storage" }, await deployInProcess());
    const stillDataOnly = await deployInProcess({ components: "vnet,storage" }, dataOnly);
    expect(await refusalOf({ hpcc_version: "9.14.100" }, stillDataOnly)).to.include("downgrade from 10.6.12");
    const noData = await deployWithConsent({ components: "vnet" }, stillDataOnly);
    expect(noData.outputs.deployment).to.not.have.property("data_hpcc_version");
  });

  it("give way once to HPCC_AKS_ALLOW_DOWNGRADE, with a warning", async () => {
    const first = await deployInProcess();
    process.env.HPCC_AKS_ALLOW_DOWNGRADE = "true";
    const lower = await deployInProcess({ hpcc_version: "9.14.100" }, first);
    expect(lower.warnings.join()).to.include("After this update, run `hpcc-aks restore`");
    delete process.env.HPCC_AKS_ALLOW_DOWNGRADE;
    expect((await deployInProcess({ hpcc_version: "9.14.100" }, lower)).warnings.join()).to.not.include("downgrade");
  });
});

describe("the drain timeout", () => {
  const timeouts = (deployment: Deployment) =>
    deployment.azure
      .poolsOf(clusterOf(deployment))
      .filter(({ upgradeSettings }) => upgradeSettings.drainTimeoutInMinutes !== undefined)
      .map(({ name, upgradeSettings }) => [name === "system", upgradeSettings.drainTimeoutInMinutes]);

  it("is on the service pool alone, and follows Dali's grace period on a live cluster", async () => {
    const first = await deployInProcess();
    expect(timeouts(first)).to.deep.equal([[false, 70]]);
    const helm_values = { dali: { mydali: { terminationGracePeriodSeconds: 7200 } } };
    expect(timeouts(await deployInProcess({ helm_values }, first))).to.deep.equal([[false, 130]]);
  });

  it("is on the system pool when the services share that", async () => {
    expect(timeouts(await deployInProcess({ aks_shared_system_pool: true }))).to.deep.equal([[true, 70]]);
  });
});
