// The order of the steps of each command that stops HPCC, as the cluster sees them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { restore } from "../../cli/commands/backup/restore";
import { backup } from "../../cli/commands/backup/take";
import { upgrade } from "../../cli/commands/upgrade/command";
import { THEIRS } from "../settings";
import { REPLICAS, RunningHpcc } from "./support/running-hpcc";
import { failureOf } from "./support/scratch";
import { useWorld } from "./support/world";

const SETTINGS = { backup: true, hpcc_version: "10.2.60" };
const STOP = ["scale the servers to zero", "scale Dali to zero"];
const START = ["scale Dali up", "scale the servers up"];
const ONLINE = "Job backup: online, while HPCC runs";
const EXACT = "Job backup: exact, while HPCC is stopped";
const STOPPED = { mydali: 0, eclwatch: 0, "roxie-agent-1": 0 };

/** The two snapshots of a whole backup. That of its planes has the id `da7a` and the day. */
function snapshotsOf(run: string, day: number) {
  const time = `2026-01-${day}T02:00:00Z`;
  const manifest = "format=1,hpcc_version=10.2.60,data_accounts=2,planes=dali+data-1+data-2,exact=true";
  return [
    { id: `da7a${day}`, time, tags: [`run=${run}`] },
    { id: `f11e${day}`, time, tags: `run=${run},${manifest},workunits=7,files=5,queries=2`.split(",") },
  ];
}

describe("the steps of", () => {
  const world = useWorld();
  let hpcc: RunningHpcc;
  const deploy = async (settings: object) => {
    hpcc = await RunningHpcc.in(world, settings);
    hpcc.snapshots = [...snapshotsOf("aaaa1111", 10), ...snapshotsOf("bbbb2222", 11)];
    hpcc.counts = [7, 4, 1, 2];
  };
  const fail = (job: string, exitCode = 1) => (hpcc.exitCodeOf = (step) => (step.startsWith(job) ? exitCode : 0));
  beforeEach(() => deploy(SETTINGS));

  describe("hpcc-aks backup, beside a backup that runs", () => {
    beforeEach(() => hpcc.startJob("backup-nightly", "hpcc-backup"));

    it("wait for it if it is the first, because two cannot both make the repository", async () => {
      const [running] = hpcc.all("jobs", "hpcc-backup");
      let looks = 0;
      const conditions = [{ type: "Complete", status: "True" }];
      // It ends once the command has looked at it a few times.
      Object.defineProperty(running, "status", {
        enumerable: true,
        get() {
          if (++looks === 8) hpcc.note("the first backup ends");
          return looks >= 8 ? { conditions } : {};
        },
      });
      await backup(world.options);
      expect(hpcc.steps()).to.deep.equal(["the first backup ends", ONLINE]);
    });

    it("start at once if a backup has succeeded before", async () => {
      for (const cronJob of hpcc.all("cronjobs", "hpcc-backup"))
        cronJob.status = { lastSuccessfulTime: "2026-01-10T02:10:00Z" };
      await backup(world.options);
      expect(hpcc.steps()).to.deep.equal([ONLINE]);
    });
  });

  describe("hpcc-aks restore", () => {
    const run = (id?: string, options = {}) => restore(id, { ...world.options, yes: true, ...options });
    const CHECK = ["Job restore: list, while HPCC runs", "Job restore: check da7a10, while HPCC runs"];
    const BEGIN = ["lock for the restore of aaaa1111", "suspend the CronJob backup"];
    const SAVE = "Job restore: save da7a10 dali data-1 data-2, while HPCC is stopped";
    const REPLACE = "Job restore: restore da7a10 dali data-1 data-2, while HPCC is stopped";
    const COUNT = ["scale Dali up", "count what Dali holds, while only Dali runs"];
    const END = ["resume the CronJob backup", "release the lock", "scale the servers up"];

    it("check the backup, stop all that could write, replace the planes, and let users in once Dali is counted", async () => {
      hpcc.startJob("backup-nightly", "hpcc-backup");
      hpcc.startJob("hthor-job-w1", "hpcc");
      const { json } = await run("aaaa");
      expect(hpcc.steps()).to.deep.equal([
        "Job restore: list, while HPCC runs",
        "Job restore: check da7a10, while HPCC runs",
        "lock for the restore of aaaa1111",
        "suspend the CronJob backup",
        "end the running Job backup-nightly",
        "scale the servers to zero",
        "end the running Job hthor-job-w1",
        "scale Dali to zero",
        "Job restore: save da7a10 dali data-1 data-2, while HPCC is stopped",
        "Job restore: restore da7a10 dali data-1 data-2, while HPCC is stopped",
        "scale Dali up",
        "count what Dali holds, while only Dali runs",
        "resume the CronJob backup",
        "release the lock",
        "scale the servers up",
      ]);
      expect(json).to.deep.include({
        id: "aaaa1111",
        saved: "00000001",
        counts: { workunits: 7, files: 5, queries: 2 },
      });
      expect(hpcc.replicas).to.deep.equal(REPLICAS);
    });

    it("change nothing if the backup is damaged", async () => {
      fail("Job restore: check");
      expect((await failureOf(run("aaaa"))).message).to.include("Nothing was changed");
      expect(hpcc.steps()).to.deep.equal(CHECK);
    });

    it("overwrite nothing, and start HPCC again, if what is there cannot be backed up", async () => {
      fail("Job restore: save");
      expect((await failureOf(run("aaaa"))).message).to.match(/--no-backup.*Nothing was changed/s);
      expect(hpcc.steps()).to.deep.equal([...CHECK, ...BEGIN, ...STOP, SAVE, ...END.slice(0, 2), ...START]);
      await run("aaaa", { backup: false });
      expect(hpcc.steps()).to.deep.equal([...CHECK, ...BEGIN, ...STOP, REPLACE, ...COUNT, ...END]);
    });

    it("leave HPCC stopped and locked after a failure, and then go on with the same backup, not the latest", async () => {
      fail("Job restore: restore");
      expect((await failureOf(run("aaaa"))).message).to.include("HPCC stays stopped");
      expect(hpcc.steps()).to.deep.equal([...CHECK, ...BEGIN, ...STOP, SAVE, REPLACE]);
      hpcc.exitCodeOf = () => 0;
      await run();
      const list = "Job restore: list, while HPCC is stopped";
      expect(hpcc.steps()).to.deep.equal([list, ...BEGIN, SAVE, REPLACE, ...COUNT, ...END]);
      expect(hpcc.replicas).to.deep.equal(REPLICAS);
    });

    it("stop Dali again, and keep the lock, if it holds less than the manifest says", async () => {
      hpcc.counts = [7, 4, 0, 2];
      expect((await failureOf(run("aaaa"))).message).to.match(/Dali holds less.*files +5 +4/s);
      expect(hpcc.steps()).to.deep.equal([...CHECK, ...BEGIN, ...STOP, SAVE, REPLACE, ...COUNT, "scale Dali to zero"]);
      expect(hpcc.replicas).to.deep.equal(STOPPED);
    });

    it("read the other stack's latest backup with restore_from, through its firewall, unless this stack holds files", async () => {
      const restore_from = `${THEIRS}/Microsoft.Storage/storageAccounts/oldbackups`;
      await deploy({ ...SETTINGS, restore_from, restore_password: "theirs" });
      expect((await run()).json).to.include({ id: "bbbb2222", account: "oldbackups" });
      expect(hpcc.steps().filter((step) => step.startsWith("Job"))).to.deep.equal([
        "Job restore-other: in-use, while HPCC runs",
        "Job restore-other: list, while HPCC runs",
        "Job restore-other: check da7a11, while HPCC runs",
        "Job restore: save da7a11 dali data-1 data-2, while HPCC is stopped",
        "Job restore-other: restore da7a11 dali data-1 data-2, while HPCC is stopped",
      ]);
      const calls = readFileSync(join(world.scratch.folder, "az.log"), "utf8");
      expect(calls).to.match(/network-rule add .* oldbackups --subnet \S+\/subnets\/private/);
      hpcc.inUse = true;
      for (const typed of [undefined, " Latest"])
        expect((await failureOf(run(typed))).message).to.match(/This stack holds files.*--own.*Nothing was changed/s);
    });
  });

  describe("hpcc-aks backup", () => {
    const run = (options = {}) => backup({ ...world.options, ...options });

    it("leave HPCC running", async () => {
      expect((await run()).json).to.include({ id: "00000001", exact: false });
      expect(hpcc.steps()).to.deep.equal([ONLINE]);
    });

    it("with --stop, copy ahead, and stop HPCC only for the exact backup", async () => {
      expect((await run({ stop: true })).json).to.include({ id: "00000002", exact: true });
      expect(hpcc.steps()).to.deep.equal([ONLINE, ...STOP, EXACT, ...START]);
      expect(hpcc.replicas).to.deep.equal(REPLICAS);
    });

    it("start HPCC again if the exact backup fails", async () => {
      fail("Job backup: exact");
      expect((await failureOf(run({ stop: true }))).message).to.include("Backing up the stopped HPCC failed");
      expect(hpcc.steps()).to.deep.equal([ONLINE, ...STOP, EXACT, ...START]);
    });

    it("do not begin during an unfinished restore", async () => {
      hpcc.leaveLock("aaaa1111", "backups");
      expect((await failureOf(run({ stop: true }))).message).to.include("restore of backup aaaa1111 is unfinished");
      expect(hpcc.steps()).to.deep.equal([]);
    });
  });

  describe("hpcc-aks upgrade, with backups on,", () => {
    const run = (version?: string, options = {}) => upgrade(version, { ...world.options, yes: true, ...options });
    const BACK_UP = ["pulumi config set", "pulumi preview", ONLINE, "pause the queues", ...STOP, EXACT, ...START];

    it("take an exact backup between the pause of the queues and the update", async () => {
      const { json } = await run("10.6.12");
      expect(hpcc.steps()).to.deep.equal([...BACK_UP, "pulumi up", "resume the queues", "run test jobs"]);
      expect(json).to.include({ backup: "00000002" });
      expect(hpcc.replicas).to.deep.equal(REPLICAS);
    });

    it("undo all, and update nothing, if the exact backup fails", async () => {
      fail("Job backup: exact");
      expect((await failureOf(run("10.6.12"))).message).to.include("Nothing was upgraded");
      expect(hpcc.steps()).to.deep.equal([...BACK_UP, "resume the queues", "pulumi config set"]);
    });

    it("do not begin, and start nothing, during an unfinished restore", async () => {
      hpcc.leaveLock("aaaa1111", "backups");
      for (const attempt of [() => run("10.6.12"), () => run(undefined, { finish: true })])
        expect((await failureOf(attempt())).message).to.include("restore of backup aaaa1111 is unfinished");
      expect(hpcc.steps()).to.deep.equal([]);
    });
  });
});
