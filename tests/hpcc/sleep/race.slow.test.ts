import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { waitFor } from "../../../rehearsal/wait";
import { describeWithHpcc, workunitsOf } from "../support";
import { SleepyStack } from "./support";

const TRIALS = Number(process.env.HPCC_AKS_TRIALS ?? 50);
/** A refusal shows as soon as ECL Watch has closed. So the sleep is called off then, except in every tenth such trial. */
const SLEEPS_EVERY = 10;

describeWithHpcc("a job that is submitted to real HPCC around the decision to sleep", () => {
  let sleepy: SleepyStack, eclWatch;
  before(async () => {
    sleepy = await SleepyStack.open({}, 150);
    ({ eclWatch } = sleepy.services);
  });
  after(() => sleepy?.stack.close());

  const stateOf = async (id: string) =>
    (await workunitsOf(eclWatch).catch(() => [])).find((line) => line.startsWith(`${id} `));

  /** The workunit's id, or undefined if ECL Watch refused it. */
  async function submit() {
    try {
      const { Wuid } = (await eclWatch.call("WsWorkunits/WUCreateAndUpdate", { QueryText: "OUTPUT(1);" })).Workunit;
      await eclWatch.call("WsWorkunits/WUSubmit", { Wuid, Cluster: "hthor" });
      return Wuid;
    } catch {
      return undefined;
    }
  }

  /** Waits for the last minutes of the idle time, and gives the time then. */
  async function approach(attempts = 5) {
    await sleepy.hold(0);
    try {
      await sleepy.says(/idle for 2\d of 30/);
      return Date.now();
    } catch (error) {
      // Those minutes last under two seconds here, and on a busy machine they can pass between two looks.
      if (!sleepy.isAsleep || attempts === 1) throw error;
      await sleepy.wake();
      return approach(attempts - 1);
    }
  }

  it(`is refused or runs, in each of ${TRIALS} trials`, async function () {
    this.timeout(90 * 60_000);
    const from = await approach();
    await waitFor("the stop to begin", async () => (await sleepy.notes()).stop_began, 300);
    let span = Date.now() - from;
    await sleepy.wake();

    const counts = { before: 0, calledOff: 0, refused: 0, slept: 0 };
    for (let trial = 0; trial < TRIALS; trial++) {
      await approach();
      // The last part of the time before the stop begins, and a little after it.
      await sleep(span * (0.5 + 0.7 * Math.random()));
      const id = await submit();
      // The machine's load changes, so each outcome moves the next trials towards the moment of closing.
      span *= id === undefined ? 0.9 : 1.1;
      if (id === undefined) {
        if (counts.refused++ % SLEEPS_EVERY === 0) await sleepy.asleep().then(() => counts.slept++);
        if (sleepy.isAsleep) await sleepy.wake();
      } else {
        // No hold helps it: the watcher must see this job by itself.
        const verdict = await sleepy.says(/^(?!HPCC has been idle)/);
        counts[/last moment/.test(verdict) ? "calledOff" : "before"]++;
        let state;
        await waitFor(
          () => `${id} to complete; it is: ${state}. The watcher had said: ${verdict}`,
          async () => sleep(500).then(async () => (state = await stateOf(id))?.endsWith("completed")),
          600,
        );
      }
      await sleepy.hold(24);
      await waitFor("the stop to end", async () => (await sleepy.notes()).stop_began === undefined, 600);
      await sleepy.says(/held awake/);
      console.log(`      ${trial + 1}: ${JSON.stringify(counts)}`);
    }
    expect((await workunitsOf(eclWatch)).filter((line) => !/ (completed|unknown)$/.test(line))).to.deep.equal([]);
    expect(Math.min(counts.refused, counts.calledOff), "trials on both sides of the closing").to.be.above(0);
  });
});
