import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { servicesOf } from "../../../rehearsal/hpcc/esp";
import { callQuery, publishQuery, runEcl } from "../../../rehearsal/hpcc/work";
import { installedImages } from "../../../rehearsal/pods/images";
import { tool } from "../../../rehearsal/tools";
import { waitFor } from "../../../rehearsal/wait";
import { Stack } from "../../engine/stack";
import { describeWithHpcc } from "../support";

const SETTINGS = { enable_thor: false, roxie_clusters: { roxie: { replicas: 2 } }, detach_query_service: true };
const LAYOUT = "Rec := {UNSIGNED4 n};";
const totalOf = (rows: string) => `OUTPUT(TABLE(${rows}, {UNSIGNED4 total := SUM(GROUP, n)}), NAMED('answer'));`;

describeWithHpcc("a query on a real Roxie of two replicas", () => {
  let stack: Stack, queries;
  const ask = () => callQuery(queries, "total", { least: "1" });
  const nodesOf = async (app: string) =>
    (await stack.objects("pods"))
      .filter(({ metadata }) => metadata.labels.app === app)
      .map(({ spec }) => spec.nodeName);

  before(async () => {
    stack = await Stack.open(SETTINGS, undefined, installedImages());
    await stack.up();
    await stack.rehearsal.awaitPods();
    const services = await servicesOf(stack.rehearsal);
    ({ queries } = services);
    const numbers = "DATASET(1000, TRANSFORM(Rec, SELF.n := COUNTER))";
    await runEcl(services.eclWatch, "hthor", `${LAYOUT} OUTPUT(${numbers}, , '~numbers'); ${totalOf(numbers)}`);
    const rows = "DATASET('~numbers', Rec, THOR)(n > least)";
    await publishQuery(
      services.eclWatch,
      "total",
      `${LAYOUT} UNSIGNED4 least := 0 : STORED('least'); ${totalOf(rows)}`,
    );
    await waitFor("both replicas to have the query", async () =>
      (await Promise.allSettled([...Array(10)].map(ask))).every(({ value }) => value),
    );
  });
  after(() => stack?.close());

  /** Drains a node with the real kubectl, while two callers keep asking. Gives what went wrong for them. */
  async function drainUnderCalls(node: string) {
    const faults: { at: string; error: string }[] = [];
    let [calls, repeated, isOver] = [0, 0, false];
    const keepAsking = async () => {
      // As docs/engines.md says, the evicted pod does not finish its calls: `exitESP` in HPCC-Platform,
      // esp/platform/espp.hpp. That can cost each caller one call, which the other pod must then answer.
      let mayRepeat = true;
      const repeatOnce = (error) => {
        if (!mayRepeat || error.code !== "ECONNRESET") throw error;
        mayRepeat = false;
        repeated++;
        return ask();
      };
      for (; !isOver; calls++, await sleep(50))
        await ask()
          .catch(repeatOnce)
          .then((rows) => expect(rows).to.deep.equal([{ total: 500499 }]))
          .catch((error) => faults.push({ at: new Date().toISOString(), error: String(error).slice(0, 300) }));
    };
    const callers = Promise.all([keepAsking(), keepAsking()]);
    try {
      const script = `pulumi stack output kubeconfig --show-secrets > kubeconfig && for verb in "drain --delete-emptydir-data" uncordon; do "$0" --kubeconfig kubeconfig $verb "$1" || exit; done`;
      const { code, output } = await stack.rehearsal.run("bash", ["-c", script, tool("kubectl"), node], {});
      expect(code, output).to.equal(0);
      await stack.rehearsal.awaitPods();
      await sleep(10_000);
    } finally {
      isOver = true;
      await callers;
    }
    console.log(`      ${calls} calls, of which ${repeated} were repeated and ${faults.length} failed.`);
    expect(calls).to.be.above(100);
    return [...new Set(faults.map(({ error }) => error))]
      .map((error) => {
        const times = faults.filter((each) => each.error === error).map(({ at }) => at);
        return `${times.length} times, from ${times[0]} to ${times.at(-1)}: ${error}`;
      })
      .join("\n");
  }

  it("has the query service on two nodes", async () => {
    expect(new Set(await nodesOf("eclqueries")).size).to.equal(2);
  });

  it("is answered each time while a node without Dali is drained", async () => {
    const [ofDali] = await nodesOf("dali");
    const node = (await nodesOf("eclqueries")).find((each) => each !== ofDali);
    expect(await drainUnderCalls(node)).to.equal("");
  });

  it("is answered each time while Dali's node is drained", async () => {
    expect(await drainUnderCalls((await nodesOf("dali"))[0])).to.equal("");
  });
});
