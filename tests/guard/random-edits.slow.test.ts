// The guard against the engine's own plan. HPCC_AKS_SEED deals the edits out in another way.
import { expect } from "chai";
import { SETTINGS } from "../../components/plan/features";
import { changesIn, useStack } from "../engine/stack";
import { codeIn, DEPLOYED, harmIn, samples, SEED } from "./random-edits";

describe(`random edits of deployed stacks, under the engine (seed ${SEED})`, () => {
  const all = samples(8);
  const seen = { asked: 0, harmless: 0 };

  it("change every setting", () => {
    expect([...new Set(all.flatMap(({ keys }) => keys))]).to.have.members(Object.keys(SETTINGS));
  });

  for (const [base, deployed] of Object.entries(DEPLOYED))
    describe(`of the stack ${base}`, () => {
      const stack = useStack(deployed, async (opened) => {
        await opened.up();
        await opened.rehearsal.clusters.rest();
      });
      const preview = async (settings) => {
        stack().configure(settings);
        // With this variable the guard does not ask the cluster for its jobs, which would wake it.
        const env = { HPCC_AKS_DRAIN_FILE: `${stack().rehearsal.folder}/drain` };
        const { code, stdout } = await stack().attempt(["preview", "--json"], env);
        const { steps = [], diagnostics = [] } = JSON.parse(stdout);
        const errors = diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
        return { refusal: code === 0 ? undefined : errors.join("\n"), steps: changesIn(steps) };
      };

      for (const { keys, settings } of all.filter((sample) => sample.base === base))
        it(`ask exactly if the plan has a loss: ${keys.join(", ")}`, async () => {
          const first = await preview(settings);
          if (first.refusal === undefined) {
            seen.harmless++;
            return void expect(harmIn(first.steps)).to.deep.equal([]);
          }
          expect(first.steps, first.refusal).to.deep.equal([]);
          const confirm = codeIn(first.refusal);
          if (confirm === undefined)
            return void expect(first.refusal).to.match(/is invalid|are invalid|no code allows/);
          const { refusal, steps } = await preview({ ...settings, confirm });
          expect(refusal).to.equal(undefined);
          expect(harmIn(steps), first.refusal).to.not.deep.equal([]);
          seen.asked++;
        });
    });

  // Mocha would run a test that stands outside a `describe` before all those above.
  describe("taken together", () => {
    it("are of both kinds", function () {
      if (seen.asked + seen.harmless === 0) this.skip();
      expect(Math.min(seen.asked, seen.harmless)).to.be.above(3);
    });
  });
});
