// Seeded sets of engines, placed by the real scheduler on nodes that also run Defender's pods.
import { expect } from "chai";
import fc from "fast-check";
import { isReady } from "../../rehearsal/cluster/objects";
import { MAIN_VERSIONS } from "../chart/scenarios";
import { refusalOf } from "../plan/support";
import { expectRunning } from "./expectations";
import { itWithChart, Stack } from "./stack";

const SEED = Number(process.env.ENGINES_SEED ?? 2026);
const SETS = Number(process.env.ENGINES_SETS ?? 1);

const upTo = (max: number) => fc.integer({ min: 1, max });
const vm_size = fc.constantFrom("D2ds_v5", "D4ds_v6", "E4ds_v5", "D8ds_v5", "E16ds_v5", "F8s_v2");
const some = (names: string[], entry) =>
  fc.dictionary(fc.constantFrom(...names), entry, { minKeys: 2, noNullPrototype: true });
const loosely = (shape) => fc.record(shape, { requiredKeys: [], noNullPrototype: true });
const ENGINES = fc.record({
  thor_clusters: some(
    ["thor", "etl", "nightly-reports", "big"],
    loosely({ workers: upTo(7), max_jobs: upTo(3), worker_cpus: upTo(4), vm_size, spot: fc.boolean() }),
  ),
  roxie_clusters: some(
    ["roxie", "search", "live"],
    loosely({ channels: upTo(3), replicas: upTo(3), cpus: upTo(3), memory_gib: upTo(10), vm_size }),
  ),
  service_sizes: loosely({
    dali: loosely({ cpus: upTo(2), memory_gib: upTo(6) }),
    thor_manager: loosely({ memory_gib: upTo(8) }),
  }),
  aks_4nodepools: fc.boolean(),
});

async function deployed(settings, test: (stack: Stack) => Promise<void>) {
  const stack = await Stack.open(settings);
  try {
    Object.assign(stack.world, { defender: true, coreQuota: 10_000 });
    await stack.up();
    await test(stack);
  } finally {
    await stack.close();
  }
}

describe(`random sets of engines (seed ${SEED})`, () => {
  const accepted = ENGINES.filter((settings) => refusalOf(settings) === undefined);
  const sets = fc.sample(accepted, { seed: SEED, numRuns: SETS * MAIN_VERSIONS.length, unbiased: true });
  for (const [index, settings] of sets.entries()) {
    const hpcc_version = MAIN_VERSIONS[index % MAIN_VERSIONS.length];
    const test = async (stack: Stack) => {
      const { workers, managers } = await stack.rehearsal.runThorJobs();
      const labelsOf = await expectRunning(stack);
      const thors = Object.entries({ thor: {}, ...settings.thor_clusters });
      for (const [name, { workers: width = 2, max_jobs: jobs = 2 }] of thors) {
        const own = workers.filter(({ metadata }) => metadata.name.startsWith(`thorworker-job-${name}-w`));
        const places = own.map(({ metadata }) => labelsOf[metadata.name]["hpcc-role"]);
        expect(places).to.deep.equal(Array(width * jobs).fill(name === "thor" ? "thor" : `thor-${name}`));
      }
      for (const { metadata } of managers) expect(labelsOf[metadata.name]["hpcc-role"]).to.equal("services");
      for (const { name, count, maxCount } of stack.azure.poolsOf(stack.azure.all("ManagedCluster")[0]))
        expect(count, name).to.be.at.most(maxCount);
    };
    itWithChart(
      `run every job of every Thor at once on ${hpcc_version}: ${JSON.stringify(settings)}`,
      () => deployed({ ...settings, hpcc_version }, test),
      hpcc_version,
    );
  }
});

describe("a Roxie of two channels and two replicas", () => {
  itWithChart("has each channel on two nodes, and refuses to give up a second pod until the first is back", () =>
    deployed({ roxie_clusters: { live: { channels: 2, replicas: 2, vm_size: "D4ds_v6" } } }, async (stack) => {
      const api = await stack.rehearsal.kubernetes();
      const channel = async (run: string) =>
        (await stack.objects("pods")).filter(({ metadata }) => metadata.labels.run === run);
      for (const run of ["live-agent-1", "live-agent-2", "live-toposerver"])
        expect(new Set((await channel(run)).map(({ spec }) => spec.nodeName)).size, run).to.equal(2);

      const evict = ({ metadata: { name } }) =>
        api.call("POST", `/api/v1/namespaces/hpcc/pods/${name}/eviction`, {
          apiVersion: "policy/v1",
          kind: "Eviction",
          metadata: { name },
        });
      const [first, second] = await channel("live-agent-1");
      stack.world.podsStuck = true;
      await evict(first);
      expect(await evict(second).catch(String)).to.include("disruption budget");
      expect((await channel("live-agent-1")).filter(isReady)).to.have.length.at.least(1);
    }),
  );
});
