import { readdirSync, readFileSync } from "node:fs";
import { expect } from "chai";
import { guardAccess } from "../../components/features/access/guard";
import { guardBackups } from "../../components/features/backup/guard";
import { guardZoneData } from "../../components/features/landing-zones/guard";
import { protectionNotice } from "../../components/plan/checks";
import { stackState } from "../../components/state/stack-state";
import { planeAccounts, planeMounts } from "../../components/storage/deployed";
import { guardData } from "../../components/storage/guard";
import { recordOf, RELEASES } from "../releases/records";
import { THEIR_SUBNET } from "../settings";
import { byLevel, planOf } from "./support";

/** A stack that a release deployed, less the resources whose URN matches `gone`, and with any that are `added`. */
function recordedBy(version: string, file: string, gone = /^$/, added = []) {
  const { settings, state } = JSON.parse(readFileSync(recordOf(version, "stacks", file), "utf8"));
  const resources = [...state.deployment.resources.filter(({ urn }) => !gone.test(urn)), ...added];
  // The records hold their secrets as `pulumi stack export --show-secrets` prints them.
  const deployed = stackState(
    JSON.parse(JSON.stringify(resources), (_, value) => (value?.plaintext ? JSON.parse(value.plaintext) : value)),
  );
  const after = (edit) => planOf({ ...settings, ...edit }).settings;
  const guard = (edit, secretKeys = []) =>
    byLevel(
      [guardData, guardZoneData, guardBackups].flatMap((each) => each(after(edit), { state: deployed, secretKeys })),
    );
  return { settings, deployed, after, guard, outputs: state.deployment.resources[0].outputs };
}

const KEEP = { external_storage_desired: true };
const THEIRS = { resource_group: "old", dali_account: "dali", services_account: "svc", data_accounts: "one,two" };
const accountsIn = (text: string) => text.match(/\bhpcc(dali|svc|d\dof\d)/g);
const ALL = ["hpccd1of2", "hpccd2of2", "hpccdali", "hpccsvc"];

for (const version of RELEASES)
  describe(`the guard for the data, on stacks of release ${version}`, () => {
    const recorded = (file: string, gone?: RegExp, added?: object[]) => recordedBy(version, file, gone, added);

    for (const file of readdirSync(recordOf(version, "stacks"))) {
      it(`has nothing to say while the settings stay (${file})`, async () => {
        const { guard, deployed, settings, outputs } = recorded(file);
        expect(planeMounts(deployed)).to.have.length(7);
        expect(guard({})).to.deep.equal({ faults: [], warnings: [] });
        expect(guard(KEEP)).to.deep.equal({ faults: [], warnings: [] });
        const plan = planOf(settings);
        const update = { ...plan, state: deployed, secretKeys: [], deployerAddress: outputs.deployer.address };
        const people = {
          deployer: { objectId: outputs.deployer.object_id },
          namedIn: () => [],
          nameOf: async () => "someone",
        };
        const lost = byLevel(await guardAccess(plan.settings, { ...update, ...people })).warnings;
        expect(lost.filter((warning) => /shuts|deployed last/.test(warning))).to.deep.equal([]);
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

    it("does not take a resource of the user's own for one of ours, whatever its name", () => {
      const theirs = (type: string, name: string, outputs) => ({
        urn: `urn:pulumi:dev::hpcc-aks::azure-native:${type}::${name}`,
        outputs,
      });
      const added = [
        theirs("storage:StorageAccount", "storage-data", { name: "myreports123", kind: "StorageV2" }),
        theirs("resources:ResourceGroup", "vnet-group", { name: "their-network-group", location: "westus2" }),
      ];
      const { guard } = recorded("default.json", undefined, added);
      expect([guard({}), guard(KEEP)]).to.deep.equal(Array(2).fill({ faults: [], warnings: [] }));
    });

    it("refuses another replication, which Azure cannot convert the accounts to", () => {
      expect(recorded("default.json").guard({ storage_replication: "LRS" }).faults.join()).to.match(
        /^storage_replication: .* Set it back to ZRS\.$/,
      );
    });

    it("always refuses existing_storage that names one of the stack's own accounts", () => {
      const { guard, deployed } = recorded("default.json");
      const { name } = planeAccounts(deployed)[0];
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
      expect(notice("brought-along.json", { landing_zones: {}, landing_zone_users: [] })).to.include("never deletes");
    });
  });

describe("the guards, on a stack with backups", () => {
  it("take no account of the user's for the stack's own, even under one of our components", () => {
    const urn = "urn:pulumi:dev::hpcc-aks::hpcc:azure:ExternalStorage$azure-native:storage:StorageAccount::my-inbox";
    const { guard } = recordedBy("0.2.0", "backup-and-entra.json", /^$/, [{ urn, outputs: { name: "inbox" } }]);
    const existing = THEIR_SUBNET.replace(
      /Microsoft.Network.*/,
      "Microsoft.Storage/storageAccounts/inbox/fileServices/default/shares/files",
    );
    expect(guard({ landing_zones: { inbox: { existing } } }).faults).to.deep.equal([]);
  });

  it("say once that an edit cuts the backups off", () => {
    const { faults } = recordedBy("0.2.0", "backup-and-entra.json").guard({ name_prefix: "other" });
    expect(faults.filter((fault) => fault.includes("from its backups"))).to.have.length(1);
  });
});
