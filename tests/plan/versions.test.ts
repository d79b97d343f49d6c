import { readFileSync } from "node:fs";
import { expect } from "chai";
import { kubernetesStepRefusal } from "../../components/aks/impossible-edits";
import { daliDrainMinutes } from "../../components/chart/drain";
import { rollsDali } from "../../components/chart/versions";
import { hpcc } from "../../components/hpcc/feature";
import { deployedHpccVersion, guardDowngrade, hpccVersionIn } from "../../components/hpcc/version";
import { deployedGroup, stackState } from "../../components/state/stack-state";
import { recordOf } from "../releases/records";
import { faultsOf, planOf } from "./support";

describe("the guard against a downgrade of HPCC", () => {
  for (const [last, version, refused] of [
    ["10.6.12", "10.4.90", true],
    ["10.0.2", "9.14.100", true],
    ["9.14.2", "9.8.126", true],
    ["10.6.12", "10.6.2", false],
    ["10.6.12", "10.6.0-rc1", false],
    ["9.8.126", "9.10.0", false],
    [undefined, "9.4.4", false],
  ] as const) {
    it(`${refused ? "refuses" : "accepts"} ${version} after ${last ?? "none"}`, () => {
      expect(guardDowngrade({ version, key: "hpcc_version" }, last, false)).to.have.length(refused ? 1 : 0);
    });
  }

  it("goes by the image's tag, unless that is no version of HPCC", () => {
    const tags = ["9.8.126", "v10.2.4-ours", "8.2.10", "latest", "1.2.3", "2026.5.1"];
    expect(tags.map((version) => hpccVersionIn({ global: { image: { version } } }, "10.6.12").version)).to.deep.equal([
      "9.8.126",
      "10.2.4",
      "8.2.10",
      ...Array(3).fill("10.6.12"),
    ]);
  });

  it("is refused under the setting that names the image's tag", () => {
    const installed = { urn: "hpcc:azure:HpccRelease$kubernetes:helm.sh/v3:Release::hpcc-release" };
    const state = stackState([{ ...installed, outputs: { version: "10.6.12", namespace: "hpcc", values: {} } }]);
    const keysFor = (typed) => {
      const plan = planOf(typed);
      return hpcc.editChecks[0](plan.settings, { ...plan, state }).map(({ key }) => key);
    };
    expect(keysFor({ hpcc_image: "platform-core:9.4.4" })).to.deep.equal(["hpcc_image"]);
    for (const version of ["9.4.4", "8.2.10"])
      expect(keysFor({ helm_values: { global: { image: { version } } } })).to.deep.equal([
        "helm_values.global.image.version",
      ]);
  });

  it("refuses a tag that the chart would write as a number, where it does", () => {
    const keysFor = (typed) => faultsOf(typed).map(({ key }) => key);
    expect(keysFor({ hpcc_image: "registry.example.com/team/platform-core:1234" })).to.deep.equal(["hpcc_image"]);
    expect(keysFor({ helm_values: { global: { image: { version: "10.6" } } } })).to.deep.equal([
      "helm_values.global.image.version",
    ]);
    expect(keysFor({ hpcc_image: "platform-core:v1234" })).to.deep.equal([]);
    expect(keysFor({ hpcc_image: "platform-core:1234", hpcc_version: "9.8.126" })).to.deep.equal([]);
  });

  it("knows the HPCC and the cluster of a stack of release 0.1.0", () => {
    const { state } = JSON.parse(readFileSync(recordOf("0.1.0", "stacks", "persistent.json"), "utf8"));
    const { resources } = state.deployment;
    expect(deployedHpccVersion(stackState(resources))).to.equal("10.6.12");
    const group = deployedGroup(stackState(resources), "AksCluster", "aks");
    expect(group.name).to.equal(resources[0].outputs.cluster_resource_group_name);
  });
});

describe("a step of Kubernetes", () => {
  const refusal = (running, wanted) => kubernetesStepRefusal(wanted, { running, resourceGroup: "g", name: "c" });

  it("may keep the minor, even with a lower patch or out of support, or go to the next supported one", () => {
    const steps = ["1.36.5 1.36.2", "1.32.4 1.32", "1.36.5 1.37", "1.34.9 1.35"].map((step) => step.split(" "));
    expect(steps.filter(([from, to]) => refusal(from, to) !== undefined)).to.deep.equal([]);
  });

  for (const wanted of ["1.33", "1.35"])
    it(`is left to az from a version whose successor is out of support, for ${wanted}`, () => {
      expect(refusal("1.32.4", wanted)).to.include("az aks upgrade --resource-group g --name c --kubernetes-version");
    });
});

describe("Dali's workload", () => {
  it("is a Deployment before 9.4.66 and 9.6.18", () => {
    const versions = ["9.4.64", "9.4.66", "9.6.16", "9.6.18", "9.8.0", "10.6.12"];
    expect(versions.filter(rollsDali)).to.deep.equal(["9.4.64", "9.6.16"]);
  });

  it("gets a drain that outlasts its grace period, within Azure's default and limit", () => {
    const minutes = (terminationGracePeriodSeconds) => daliDrainMinutes({ dali: [{ terminationGracePeriodSeconds }] });
    expect([undefined, 0, 60, 7201, 1e6].map(minutes)).to.deep.equal([70, 70, 30, 131, 1440]);
  });
});
