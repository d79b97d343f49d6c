import { readdirSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { guardData, protectionNotice } from "../../components/storage/guard";
import { readDeployed } from "../../components/state/deployed";
import { formatDiagnostic } from "../../components/util/diagnostics";
import { lostAddressWarnings } from "../../components/features/access/lost-access";
import { recordOf } from "../releases/records";
import { THEIR_SUBNET } from "../settings";
import { planOf } from "./support";

/** A stack that release 0.1.0 deployed, less the resources whose URN matches `gone`. */
function recorded(file: string, gone = /^$/) {
  const { settings, state } = JSON.parse(readFileSync(recordOf("0.1.0", "stacks", file), "utf8"));
  const left = state.deployment.resources.filter(({ urn }) => !gone.test(urn));
  const deployed = readDeployed(Object.fromEntries(left.map(({ urn, outputs }) => [urn, { outputs }])));
  const after = (edit) => planOf({ ...settings, ...edit }).settings;
  const guard = (edit, secretKeys = []) => {
    const { faults, warnings } = guardData(after(edit), deployed, secretKeys);
    return { faults: faults.map(formatDiagnostic), warnings };
  };
  return { settings, deployed, after, guard };
}

const KEEP = { external_storage_desired: true };
const THEIRS = { resource_group: "old", dali_account: "dali", services_account: "svc", data_accounts: "one,two" };
const accountsIn = (text: string) => text.match(/\bhpcc(dali|svc|d\dof\d)/g);
const ALL = ["hpccd1of2", "hpccd2of2", "hpccdali", "hpccsvc"];

describe("the guard for the data, on stacks of release 0.1.0", () => {
  for (const file of readdirSync(recordOf("0.1.0", "stacks"))) {
    it(`has nothing to say while the settings stay (${file})`, () => {
      const { guard, deployed, after } = recorded(file);
      expect(deployed.mounts).to.have.length(7);
      expect(guard({})).to.deep.equal({ faults: [], warnings: [] });
      expect(guard(KEEP)).to.deep.equal({ faults: [], warnings: [] });
      expect(lostAddressWarnings(after({}), deployed, [], deployed.lastDeployer.address)).to.deep.equal([]);
    });
  }

  const deleting = [
    ["enable_premium_storage", true, ["hpccdali"], "set it back to false"],
    ["storage_data_accounts", 3, ["hpccd1of2", "hpccd2of2"], "set it back to 2"],
    ["name_prefix", "hp-cc", ALL, "set it back to hpcc"],
    ["aks_azure_region", "eastus2", ALL, "set it back to eastus"],
    ["components", "vnet,aks", ALL, "put storage back"],
    ["existing_storage", THEIRS, ALL, "remove the setting"],
  ] as const;
  for (const [key, value, accounts, undo] of deleting) {
    it(`refuses a new ${key} in the update that asks to keep the data, and otherwise warns`, () => {
      const { guard } = recorded("default.json");
      const [refused, warned] = [guard({ ...KEEP, [key]: value }), guard({ [key]: value })];
      expect([refused.faults.length, warned.faults.length, warned.warnings.length]).to.deep.equal([1, 0, 1]);
      for (const text of [refused.faults[0], warned.warnings[0]]) {
        expect(text).to.include(key).and.include(undo).and.not.include("protect");
        expect(accountsIn(text)).to.deep.equal(accounts);
      }
      expect(warned.warnings[0]).to.include("This update deletes HPCC's data.");
    });
  }

  it("needs neither the stack's outputs nor its cluster", () => {
    const { guard } = recorded("persistent.json", /Stack::|AksCluster|HpccRelease/);
    expect(guard({ storage_data_accounts: 1, vnet_cidr: "10.9.0.0/21" }).faults).to.have.length(2);
  });

  it("always refuses existing_storage that names one of the stack's own accounts", () => {
    const { guard, deployed } = recorded("default.json");
    const { name } = deployed.accounts[0];
    expect(guard({ existing_storage: { ...THEIRS, data_accounts: [name] } }).faults[0]).to.include(
      `this stack's own storage account ${name}`,
    );
  });

  for (const [state, gone] of Object.entries({ "with its cluster": /^$/, "without it": /AksCluster|HpccRelease/ })) {
    it(`refuses to reorder, shorten, lengthen or drop existing_storage, ${state}`, () => {
      const { guard } = recorded("brought-along.json", gone);
      const edits = ["two,one", "one", "one,two,three"].map((data_accounts) => ({
        ...THEIRS,
        data_accounts,
      }));
      for (const existing_storage of [...edits, { ...THEIRS, dali_account: "other" }, undefined]) {
        expect(guard({ ...KEEP, existing_storage }).faults[0]).to.match(/^existing_storage.* dali, svc, one, two/);
        expect(guard({ existing_storage }).warnings[0]).to.include("deletes HPCC's data from the cluster");
      }
      expect(guard({ ...KEEP, existing_storage: { ...THEIRS, resource_group: "moved" } }).faults).to.deep.equal([]);
    });
  }

  it("refuses to leave the user's own subnet only while storage is mounted there", () => {
    const edit = { ...KEEP, cluster_subnet_id: `${THEIR_SUBNET}2` };
    expect(recorded("brought-along.json").guard(edit).faults[0]).to.include("replaces the nodes' subnet");
    expect(recorded("brought-along.json", /AksCluster|HpccRelease/).guard(edit).faults).to.deep.equal([]);
  });

  it("lets a persistent stack give up its cluster, and says when it gives up its locks", () => {
    const { guard } = recorded("persistent.json");
    expect(guard({ components: "vnet,storage" })).to.deep.equal({ faults: [], warnings: [] });
    expect(guard({ external_storage_desired: false }).warnings[0]).to.include("takes the locks off");
  });

  it("shows neither value of a secret setting", () => {
    const [fault] = recorded("persistent.json").guard({ vnet_cidr: "10.9.0.0/21" }, ["vnet_cidr"]).faults;
    expect(fault)
      .to.match(/^vnet_cidr: /)
      .and.not.include("/21");
  });

  it("says whether the data is protected, and that asking for it is not enough", () => {
    const notice = (file: string, edit = {}) => protectionNotice(recorded(file).after(edit), recorded(file).deployed);
    expect(notice("default.json")).to.include("is not protected");
    expect(notice("default.json", KEEP)).to.include("Until then, any pulumi destroy deletes it");
    expect(notice("persistent.json")).to.include("is protected, because");
    expect(notice("brought-along.json")).to.include("never deletes");
  });
});
