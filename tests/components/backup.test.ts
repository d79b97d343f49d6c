import { expect } from "chai";
import { Azure } from "../../rehearsal/azure/azure";
import { newWorld } from "../../rehearsal/world";
import { THEIRS } from "../settings";
import { Deployment, deployInProcess } from "./in-process";

const podOf = (deployment, job: string) =>
  deployment.find(`backup-${job}-job`).inputs.spec.jobTemplate.spec.template.spec;
const mountsOf = (deployment, job: string) =>
  podOf(deployment, job)
    .containers[0].volumeMounts.filter(({ mountPath }) => mountPath.startsWith("/planes/"))
    .map(({ mountPath, readOnly }) => `${mountPath.slice("/planes/".length)}${readOnly ? "" : " (writes)"}`);

describe("the setting backup", () => {
  let deployment;
  before(async () => (deployment = await deployInProcess({ backup: true, landing_zones: { inbox: {} } })));

  it("makes a locked account with no keys, which no destroy deletes", () => {
    const { inputs, options } = deployment.find("repository-account", "StorageAccount");
    expect(inputs).to.nested.include({ allowSharedKeyAccess: false, "networkRuleSet.defaultAction": "Deny" });
    expect(options.retainOnDelete).to.equal(true);
    const locks = deployment.resources.filter(
      ({ kind, name }) => kind.includes("Lock") && name.startsWith("repository"),
    );
    expect(locks.map((lock) => [lock.inputs.level, lock.options.retainOnDelete])).to.deep.equal([
      ["CanNotDelete", true],
    ]);
  });

  it("only reads the stack's own planes, from a namespace in which ECL can start nothing", () => {
    expect(mountsOf(deployment, "backup")).to.have.members([
      "dali",
      "dll",
      "sasha",
      "mydropzone",
      "zone-inbox",
      "data-1",
      "data-2",
    ]);
    expect(deployment.find("backup-backup-job").inputs.metadata.namespace).to.equal("hpcc-backup");
    expect(deployment.find("backup-restore-job").inputs.spec.suspend).to.equal(true);
  });

  it("leaves out a landing zone that was made elsewhere, or that is named", async () => {
    const existing = `${THEIRS}/Microsoft.Storage/storageAccounts/theirs/fileServices/default/shares/feed`;
    const typed = { landing_zones: { inbox: {}, feed: { existing } }, backup: { leave_out: "inbox, mydropzone" } };
    expect(mountsOf(await deployInProcess(typed), "backup")).to.have.members([
      "dali",
      "dll",
      "sasha",
      "data-1",
      "data-2",
    ]);
    expect(await deployInProcess({ backup: { leave_out: "inbx" } }).catch(String)).to.include("no such landing zone");
  });

  it("ends a run that hangs before the next is due", () => {
    expect(deployment.find("backup-backup-job").inputs.spec.jobTemplate.spec.activeDeadlineSeconds).to.be.below(86_400);
  });

  it("can leave the files' contents out, and still restore a backup that has them", async () => {
    const lean = await deployInProcess({ backup: { include_data: false } });
    expect(mountsOf(lean, "backup")).to.have.members(["dali", "dll", "sasha"]);
    expect(mountsOf(lean, "restore")).to.include("data-2 (writes)");
  });

  it("keeps the password beside the backups, from where a new stack reads it", async () => {
    const { backup_account_id: restore_from, backup_password: password } = deployment.outputs;
    expect(deployment.find("repository-container").marked.metadata).to.have.key("secret");
    const lost = Object.assign(new Deployment(new Azure(newWorld(), 0)), { outputs: {} });
    const kept = Object.entries(deployment.azure.world.resources).filter(([id]) => id.includes("/hpcc-backup-"));
    Object.assign(lost.azure.world.resources, Object.fromEntries(kept));
    const copy = await deployInProcess({ restore_from }, lost);
    expect(copy.find("backup-other-repository").inputs.stringData).to.deep.equal({ password });
    const old = { restore_from: `${THEIRS}/Microsoft.Storage/storageAccounts/oldbackups` };
    expect(await deployInProcess(old).catch(String)).to.include("restore_password: The account does not record");
  });

  it("publishes the password for good, through an API that Key Vault keeps", async () => {
    const vaulted = await deployInProcess({ backup: true, key_vault_id: `${THEIRS}/Microsoft.KeyVault/vaults/team` });
    const { body } = vaulted.azure.all("Secret").find(({ id }) => id.includes("/hpcc-backup-"));
    expect(JSON.parse(body.properties.value).restore_password).to.equal(vaulted.outputs.backup_password);
    expect(vaulted.resources.filter(({ type }) => type.includes(":keyvault:"))).to.deep.equal([]);
  });

  it("protects the data too, unless told not to", async () => {
    expect(deployment.outputs.data_protected).to.equal(true);
    expect((await deployInProcess({ backup: true, external_storage_desired: false })).outputs.data_protected).to.equal(
      false,
    );
  });

  it("refuses another replication, which Azure cannot give the account", async () => {
    const edited = deployInProcess({ backup: { replication: "ZRS" }, landing_zones: { inbox: {} } }, deployment);
    expect(await edited.catch(String)).to.include("cannot add or remove zone redundancy");
  });
});
