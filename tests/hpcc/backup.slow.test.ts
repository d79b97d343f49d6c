import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { servicesOf } from "../../rehearsal/hpcc/esp";
import { askRoxie, publishLookup, readSorted, sprayAndSort } from "../../rehearsal/hpcc/walk-through";
import { runEcl } from "../../rehearsal/hpcc/work";
import { installedImages } from "../../rehearsal/pods/images";
import { waitFor } from "../../rehearsal/wait";
import { Terminal } from "../docs/terminal";
import { command, cutOff, damageRepository, filesIn, foldersOf, loseStack, refusal } from "../engine/backups";
import { Stack, UP } from "../engine/stack";
import { describeWithHpcc, workunitsOf } from "./support";

const SETTINGS = { aks_enable_roxie: true, thor_num_workers: 1 };
const STEPS = [
  "Suspending the backup CronJob",
  "Stopping HPCC",
  "Restoring the planes",
  "Restoring dali",
  "Starting Dali",
  "Counting what Dali holds",
];

describeWithHpcc("real HPCC, backed up by real restic", () => {
  let stack: Stack;
  let taken, workunits, parts, scheduled;
  const deploy = async (settings) => {
    stack.configure({ ...SETTINGS, ...settings });
    await stack.up();
    await stack.rehearsal.awaitPods();
  };
  const eclWatch = async () => (await servicesOf(stack.rehearsal)).eclWatch;
  const dataNow = async () => filesIn(await foldersOf(stack, "data"));

  async function expectAsBackedUp() {
    expect(await workunitsOf(await eclWatch())).to.deep.equal(workunits);
    expect(await dataNow()).to.deep.equal(parts);
    await readSorted(stack.rehearsal);
    // A new Roxie loads its queries after its pod is ready.
    await waitFor("Roxie's answer", () => askRoxie(stack.rehearsal).catch(() => undefined));
  }

  async function deleteFile() {
    const service = await eclWatch();
    await service.call("WsDfu/DFUArrayAction", { Type: "Delete", LogicalFiles: "tour::people" });
    expect(await dataNow()).to.not.deep.equal(parts);
  }

  async function expectRefused(words: RegExp, ...args: string[]) {
    const [before, pods] = [await dataNow(), await stack.objects("pods")];
    expect(await refusal(stack, "restore", "--yes", ...args))
      .to.match(words)
      .and.include("Nothing was changed.");
    expect(await dataNow()).to.deep.equal(before);
    const daliOf = (all) => all.find(({ metadata }) => metadata.labels.app === "dali").metadata.uid;
    expect(daliOf(await stack.objects("pods"))).to.equal(daliOf(pods));
  }

  before(async () => {
    stack = await Stack.open({}, undefined, installedImages());
    await deploy({});
    await sprayAndSort(stack.rehearsal);
    await publishLookup(stack.rehearsal);
    [workunits, parts] = [await workunitsOf(await eclWatch()), await dataNow()];
    await new Terminal(stack).follow("backup.md#turning-backups-on");
    taken = (await command(stack, "backup", "list")).backups.at(-1);
  });
  after(() => stack?.close());

  it("has its workunits, files and query again after a file is deleted and Dali's store is damaged", async () => {
    await deleteFile();
    await runEcl(await eclWatch(), "hthor", "OUTPUT(DATASET([{1}], {UNSIGNED n}), NAMED('answer'));");
    const [dali] = await foldersOf(stack, "dali");
    for (const name of readdirSync(dali).filter((each) => /^dali(sds|inc)/.test(each)))
      writeFileSync(join(dali, name), "damaged");
    await new Terminal(stack).follow("backup.md#restoring", { fill: { BACKUP_ID: taken.id } });
    await expectAsBackedUp();
  });

  it("refuses a damaged repository", async () => {
    await deleteFile();
    const undo = await damageRepository(stack, (await stack.outputs()).backup_account_id);
    await expectRefused(/Checking every byte of the backup failed/).finally(undo);
  });

  it("finishes a restore that is killed at each of its steps, and serves nobody before the counts are checked", async () => {
    for (const step of STEPS) {
      const { output } = await cutOff(stack, ["restore", "--yes"], step, "SIGKILL");
      expect(output).to.include(step).and.not.include("is restored");
      if (!STEPS.slice(2).includes(step)) continue;
      const running = (await stack.objects("pods")).map(({ metadata }) => metadata.name);
      expect(running.filter((name) => !/^(mydali|hpcc-aks-task)/.test(name))).to.deep.equal([]);
    }
    expect(await stack.fail(UP)).to.include("A restore is unfinished");
    expect(await refusal(stack, "backup")).to.include("is unfinished");
    // Users may write from here on, so the restore counts as finished.
    await cutOff(stack, ["restore", "--yes"], "Starting HPCC", "SIGKILL");
    const api = await stack.rehearsal.kubernetes();
    expect(await api.find("/api/v1/namespaces/hpcc/configmaps/hpcc-aks-restore")).to.equal(undefined);
    const { id, counts, manifest } = await command(stack, "restore", "--yes");
    expect(id).to.equal(taken.id);
    expect(counts).to.deep.equal({ workunits: 2, files: 2, queries: 1 });
    expect(manifest).to.include(counts);
    await expectAsBackedUp();
  });

  it("takes an exact backup, and runs again", async () => {
    const service = await eclWatch();
    const QueryText = "OUTPUT(1) : WHEN(CRON('0 0 1 1 *'));";
    scheduled = (await service.call("WsWorkunits/WUCreateAndUpdate", { QueryText })).Workunit.Wuid;
    await service.call("WsWorkunits/WUSubmit", { Wuid: scheduled, Cluster: "hthor" });
    await waitFor(
      "the job to wait",
      async () => (workunits = await workunitsOf(service)).includes(`${scheduled} wait`),
      300,
    );
    const { id } = await command(stack, "backup", "--stop");
    const { backups } = await command(stack, "backup", "list");
    expect(backups.at(-1)).to.include({ id });
    expect(backups.at(-1).manifest).to.include({ exact: true, workunits: 3, files: 2, queries: 1 });
    await expectAsBackedUp();
  });

  describe("once its cluster, storage and state are gone", () => {
    let source;
    before(async () => {
      source = await loseStack(stack);
      await deploy({
        ...source,
        restore_password: "wrong",
        hpcc_image: "platform-core:10.2.60",
        storage_data_accounts: 3,
      });
    });

    it("refuses a wrong password", () => expectRefused(/password does not open/));

    it("refuses an older HPCC, and another number of data accounts", async () => {
      await deploy({ ...source, hpcc_image: "platform-core:10.2.60", storage_data_accounts: 3 });
      await expectRefused(/spread over 2 data accounts, and this stack has 3.*runs the older 10\.2\.60/);
    });

    it("is restored into a new stack, which runs jobs, but not the one that was scheduled", async () => {
      await stack.destroy();
      stack.configure(SETTINGS);
      const reader = { fill: { ACCOUNT_ID: source.restore_from } };
      await new Terminal(stack).follow("backup.md#restoring-into-a-new-stack", reader);
      workunits = workunits.map((line) => line.replace(" wait", " aborted"));
      await expectAsBackedUp();
      const service = await eclWatch();
      expect(JSON.stringify(await service.call("WsWorkunits/WUShowScheduled"))).to.not.include(scheduled);
      await service.call("WsWorkunits/WUResubmit", { Wuids: scheduled });
      await waitFor(
        "the job to wait again",
        async () => (await workunitsOf(service)).includes(`${scheduled} wait`),
        300,
      );
      await command(stack, "verify");
    });

    it("lets the new stack through the account's firewall again", async () => {
      stack.azure.get(source.restore_from).computed.admitted = {};
      expect((await command(stack, "backup", "list")).backups.map(({ id }) => id)).to.include(taken.id);
    });
  });
});
