import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { runInImage } from "../../components/scripts/hpcc-pods";
import { resumeHpcc, stopHpcc } from "../../components/scripts/workloads";
import { servicesOf } from "../../rehearsal/hpcc/esp";
import { runEcl } from "../../rehearsal/hpcc/work";
import { installedImages } from "../../rehearsal/pods/images";
import { waitFor } from "../../rehearsal/wait";
import { command, foldersOf } from "../engine/backups";
import { Stack } from "../engine/stack";
import { describeWithHpcc, workunitsOf } from "./support";

const BACKUPS = 20;
const BATCH = "/apis/batch/v1/namespaces/hpcc-backup";
const DALI = "/api/v1/namespaces/hpcc/pods/mydali-0";
const writing = (n: number) => `numbers := DATASET(1000, TRANSFORM({UNSIGNED4 n}, SELF.n := COUNTER));
  OUTPUT(numbers, , '~load::file${n}'); OUTPUT(numbers(n = 1), NAMED('answer'));`;

describeWithHpcc("real HPCC, backed up while jobs write and Dali saves", () => {
  let stack: Stack;
  let api, call;
  before(async () => {
    stack = await Stack.open({ backup: true, thor_num_workers: 1 }, undefined, installedImages());
    await stack.up();
    await stack.rehearsal.awaitPods();
    api = await stack.rehearsal.kubernetes();
    call = (method, path, body) => (method === "PATCH" ? api.patch(path, body) : api.call(method, path, body));
  });
  after(() => stack?.close());

  /** The restore's own Job and a real Dali, without the rest of HPCC, which would take minutes to start each time. */
  async function workunitsRestoredFrom(snapshot: string) {
    // The coalescer may linger for minutes, and this store is overwritten anyway.
    const hurry = setInterval(async () => {
      const dali = await api.find(DALI);
      if (dali?.metadata.deletionTimestamp) await api.find(`${DALI}?gracePeriodSeconds=1`, "DELETE");
    }, 5000);
    expect(await stopHpcc(call, "hpcc").finally(() => clearInterval(hurry))).to.equal(true);
    const { spec } = (await api.call("GET", `${BATCH}/cronjobs/restore`)).spec.jobTemplate;
    spec.template.spec.containers[0].args = ["restore", snapshot, "dali"];
    const { metadata } = await api.call("POST", `${BATCH}/jobs`, { metadata: { generateName: "test-" }, spec });
    await waitFor(
      "the restore",
      async () => (await api.call("GET", `${BATCH}/jobs/${metadata.name}`)).status.succeeded,
    );
    expect(await resumeHpcc(call, "hpcc", true)).to.equal(true);
    const list = `daliadmin server=$DALI export /WorkUnits all.xml > /dev/null 2>&1; grep -o '<W2[0-9-]*' all.xml | cut -d- -f2-`;
    return (await runInImage(call, "hpcc", list)).split("\n").filter(Boolean);
  }

  it(`restores each of ${BACKUPS} backups to a store with all the workunits that existed at its start`, async function () {
    this.timeout(60 * 60_000);
    const { eclWatch } = await servicesOf(stack.rehearsal);
    const [dali] = await foldersOf(stack, "dali");
    const edition = () => Number(readdirSync(dali).flatMap((name) => /^store\.(\d+)$/.exec(name)?.[1] ?? [])[0]);
    let busy = true;
    const repeat = async (work) => {
      let rounds = 0;
      while (busy) await work(rounds++);
      return rounds;
    };
    await runEcl(eclWatch, "hthor", writing(1000));
    const load = Promise.all([
      repeat((n) => runEcl(eclWatch, "hthor", writing(n))),
      repeat(() => eclWatch.call("WsWorkunits/WUCreate").then(() => sleep(3000))),
      repeat(() =>
        runInImage(call, "hpcc", "for _ in $(seq 20); do dalidiag $DALI -save > /dev/null; sleep 0.5; done"),
      ),
    ]);
    const existed = new Map<string, string[]>();
    try {
      while (existed.size < BACKUPS) {
        const before = (await workunitsOf(eclWatch)).map((line) => /-(\S+)/.exec(line)[1]);
        existed.set((await command(stack, "backup")).id, before);
      }
    } finally {
      busy = false;
    }
    const [jobs] = await load;
    console.log(`      Meanwhile ${jobs} jobs wrote a file, and Dali saved ${edition()} times.`);
    expect(jobs).to.be.above(1);
    expect(edition()).to.be.above(BACKUPS);

    const { backups } = await command(stack, "backup", "list");
    expect(backups.map(({ id }) => id)).to.deep.equal([...existed.keys()]);
    for (const { id, snapshot, manifest } of backups) {
      const restored = await workunitsRestoredFrom(snapshot);
      // A workunit that is made just as Dali saves is in both the store and the log, as it would be after a crash.
      const distinct = [...new Set(restored)];
      if (distinct.length < restored.length) console.log(`      In ${id}, Dali has a workunit twice.`);
      expect(distinct, id).to.include.members(existed.get(id));
      expect(distinct, id).to.have.length(manifest.workunits);
    }
  });
});
