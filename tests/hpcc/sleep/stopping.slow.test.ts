import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { storeEdition } from "../../../rehearsal/hpcc/sleep";
import { runEcl } from "../../../rehearsal/hpcc/work";
import { waitFor } from "../../../rehearsal/wait";
import { UP } from "../../engine/stack";
import { describeWithHpcc, slowSum, workunitsOf } from "../support";
import { SleepyStack } from "./support";

const STEPS = ["Closing ECL Watch", "Stopping HPCC", "Taking a backup", "Asking Azure"];
const LOCKS = "/api/v1/namespaces/hpcc/configmaps";

describeWithHpcc("stopping and waking real HPCC", () => {
  let sleepy: SleepyStack, world, eclWatch;
  before(async () => {
    sleepy = await SleepyStack.open({ backup: true }, 500);
    ({ world } = sleepy.stack);
    ({ eclWatch } = sleepy.services);
  });
  after(() => sleepy?.stack.close());

  const answers = () => eclWatch.call("WsWorkunits/Ping").then(Boolean, () => false);
  const runsAgain = async () => (await sleepy.notes()).stop_began === undefined && answers();

  /** Lets it go idle, and signals the watcher as soon as it has begun this step. */
  async function signalAt(step: string, signal = "SIGKILL") {
    const { pod, containers } = sleepy.watcher;
    const log = () => readFileSync(join(sleepy.rehearsal.folder, "logs", `${pod.metadata.name}.watcher.log`), "utf8");
    const from = log().length;
    await sleepy.hold(0);
    await waitFor(
      () => `the step ${step} in: ${log().slice(from)}`,
      () => log().includes(step, from),
      600,
    );
    process.kill(containers[0].pid, signal);
  }

  it("lets a job end at `stop`, saves Dali's store, backs up, and comes back through the link", async () => {
    const { Wuid } = (await eclWatch.call("WsWorkunits/WUCreateAndUpdate", { QueryText: slowSum(20) })).Workunit;
    await eclWatch.call("WsWorkunits/WUSubmit", { Wuid, Cluster: "hthor" });
    const edition = storeEdition(sleepy.rehearsal);
    expect(await sleepy.command("stop")).to.include({ power_state: "Stopped", changed: true });
    expect(storeEdition(sleepy.rehearsal)).to.be.above(edition);

    expect((await sleepy.stack.succeed(["stack", "output", "wake_url"])).stdout.trim()).to.equal("[secret]");
    const { succeeded, response } = await sleepy.rehearsal.runWorkflow("wake");
    expect(succeeded).to.equal(true);
    expect(response).to.include(`href="${eclWatch.url}"`);
    await waitFor("the start", () => world.activity.length === 2, 300);
    await sleepy.hold(24);
    await waitFor("ECL Watch", runsAgain, 600);
    expect(await workunitsOf(eclWatch)).to.deep.equal([`${Wuid} completed`]);
    const { backups } = await sleepy.command("backup", "list");
    expect(backups.at(-1).manifest).to.include({ exact: true, workunits: 1 });
  });

  for (const step of STEPS)
    it(`runs again, or finishes stopping, when the watcher is killed at: ${step}`, async () => {
      await signalAt(step);
      await waitFor("HPCC, or the stop", async () => sleepy.isAsleep || runsAgain(), 600);
      await sleepy.wake();
      expect(await workunitsOf(eclWatch)).to.have.length(1);
    });

  it("ends no job when a stop that stood still goes on, after HPCC has been started again", async () => {
    await signalAt("Stopping HPCC", "SIGSTOP");
    await sleepy.wake();
    const job = runEcl(eclWatch, "hthor", slowSum(10));
    process.kill(sleepy.watcher.containers[0].pid, "SIGCONT");
    expect(await job).to.deep.equal([{ total: 55 }]);
    await sleepy.says(/held awake/);
    expect(await sleepy.replicasOf("statefulsets", "mydali")).to.equal(1);
  });

  it("never starts HPCC over an unfinished restore", async () => {
    const api = await sleepy.rehearsal.kubernetes();
    const lock = { metadata: { name: "hpcc-aks-restore" }, data: { backup: "0", account: "a" } };
    await signalAt("Taking a backup");
    await api.call("POST", LOCKS, lock);
    await sleepy.says(/Something else has stopped HPCC/);
    expect(await sleepy.replicasOf("statefulsets", "mydali")).to.equal(0);
    const { code, output } = await sleepy.rehearsal.command(["start", "--hold", "1d"]);
    expect(code, output).to.equal(1);
    expect(await sleepy.replicasOf("statefulsets", "mydali")).to.equal(0);
    await sleepy.command("restore", "latest", "--yes", "--no-backup");
    await waitFor("ECL Watch", answers, 300);
  });

  it("runs on after a stop that Azure refuses, and status says so", async () => {
    world.powerFault = { verb: "stop", how: "refused" };
    await sleepy.hold(0);
    await waitFor("the refusal", async () => (await sleepy.notes()).failure, 600);
    await sleepy.hold(24);
    await waitFor("ECL Watch", runsAgain, 600);
    const { code, stdout } = await sleepy.rehearsal.command(["status"]);
    expect(stdout).to.match(/A stop failed. Azure answered 400/);
    expect(code).to.equal(1);
  });

  it("previews while it sleeps, refuses an update, survives a failed start, and then runs a job", async () => {
    await sleepy.hold(0);
    await sleepy.asleep();
    expect((await sleepy.command("status")).sleep.stopped_since).to.be.a("string");
    expect((await sleepy.stack.succeed(["preview"])).output).to.include("is stopped");
    expect(await sleepy.stack.fail(UP)).to.include("hpcc-aks start");

    world.powerFault = { verb: "start", how: "failed" };
    expect((await sleepy.rehearsal.command(["start"])).output).to.include("AllocationFailed");
    expect((await sleepy.rehearsal.command(["status"])).stdout).to.match(
      /Azure's start at .* failed: .*AllocationFailed/,
    );
    await sleepy.wake();
    expect((await sleepy.command("status")).sleep.faults).to.deep.equal([]);
    expect(await runEcl(eclWatch, "hthor", slowSum())).to.deep.equal([{ total: 55 }]);
  });
});
