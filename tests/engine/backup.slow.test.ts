// Real restic, in the program's own pods and through its own identity, against Azurite. No HPCC runs.
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { resticImage } from "../../rehearsal/pods/images";
import { canRunPods, command, damageRepository, filesIn, foldersOf, loseStack, refusal } from "./backups";
import { expectNoneExposed } from "./expectations";
import { Stack, UP } from "./stack";

const STORE = '<SDS><WorkUnits><W1/><W2/></WorkUnits><Files><Scope name="a"><File name="b"/></Scope></Files></SDS>';

describe("a stack with backups", function () {
  this.timeout(15 * 60_000);
  let stack: Stack;
  let data: string[], taken, backedUp;
  before(async function () {
    if (!canRunPods()) this.skip();
    stack = await Stack.open({ backup: true }, undefined, [resticImage()]);
    await stack.up();
    const [dali] = await foldersOf(stack, "dali");
    writeFileSync(join(dali, "store.3"), "");
    writeFileSync(join(dali, "dalisds3.xml"), STORE);
    data = await foldersOf(stack, "data");
    data.forEach((folder, index) => writeFileSync(join(folder, "part"), `part ${index}`.repeat(1000)));
    backedUp = filesIn(data);
  });
  after(() => stack?.close());
  const cronJob = async () =>
    (await stack.rehearsal.kubernetes()).call("GET", "/apis/batch/v1/namespaces/hpcc-backup/cronjobs/backup");

  it("counts no backup that could not read a file", async () => {
    chmodSync(join(data[0], "part"), 0);
    const output = await refusal(stack, "backup");
    chmodSync(join(data[0], "part"), 0o644);
    expect(output).to.match(/part: permission denied.*does not count/s);
    expect((await cronJob()).status).to.not.have.property("lastSuccessfulTime");
  });

  it("takes one, which its CronJob counts, and lists it after the failed one", async () => {
    taken = await command(stack, "backup");
    const { backups } = await command(stack, "backup", "list");
    expect(backups.map(({ manifest }) => manifest !== null)).to.deep.equal([false, true]);
    expect(backups[1].id).to.equal(taken.id);
    expect(backups[1].manifest).to.include({ data_accounts: data.length, workunits: 2, files: 1, queries: 0 });
    expect((await cronJob()).status).to.have.property("lastSuccessfulTime");
    await expectNoneExposed(stack, { password: (await stack.outputs()).backup_password });
  });

  it("refuses a damaged repository, with the data untouched", async () => {
    rmSync(join(data[0], "part"));
    const [before, undo] = [filesIn(data), await damageRepository(stack, (await stack.outputs()).backup_account_id)];
    expect(await refusal(stack, "restore", "--yes")).to.match(/Checking every byte.*failed.*Nothing was changed/s);
    await undo();
    expect(filesIn(data)).to.deep.equal(before);
  });

  describe("that is lost, with its state", () => {
    let source;
    before(async () => {
      source = await loseStack(stack);
      stack.configure({ ...source, restore_password: "not the password" });
      await stack.up();
      data = await foldersOf(stack, "data");
    });

    it("is not restored with a wrong password", async () => {
      expect(await refusal(stack, "restore", "--yes")).to.match(/password does not open.*Nothing was changed/s);
    });

    it("comes back in a new stack, where HPCC stays stopped while no Dali has confirmed the counts", async () => {
      // The account itself records the password.
      stack.configure({ restore_from: source.restore_from });
      await stack.up();
      writeFileSync(join(data[0], "newer"), "");
      expect(await refusal(stack, "restore", taken.id, "--yes")).to.match(/Dali did not say.*stays stopped/s);
      expect(filesIn(data)).to.deep.equal(backedUp);
      expect(filesIn(await foldersOf(stack, "dali"))[0]).to.have.keys("store.3", "dalisds3.xml");
      expect(await stack.fail(UP)).to.include("A restore is unfinished");
    });
  });
});
