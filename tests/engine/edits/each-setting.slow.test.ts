import { expect } from "chai";
import { SETTINGS } from "../../../components/plan/features";
import { declaredEffect } from "../../docs/change-table";
import { findChart } from "../../../rehearsal/charts";
import { hasRehearsalTools } from "../../../rehearsal/tools";
import { harmIn } from "../../guard/random-edits";
import { BASES, EDITS } from "./cases";
import { CHARTS_NEEDED, deployBase, effectOf, previewEdit, restartsPods, settingsOn } from "./preview-edit";

const at = (inputs, path: string) => path.split("/").reduce((value, key) => value?.[key], inputs);

function expectShown(steps, name: string, wanted) {
  const exact = steps.filter((step) => step.name === name);
  const candidates = exact.length > 0 ? exact : steps.filter((step) => step.name.startsWith(name));
  if (typeof wanted === "string")
    return void expect(
      candidates.map(({ op }) => op),
      name,
    ).to.include(wanted);
  const step = candidates.find(({ op }) => !op.startsWith("delete"));
  expect(step, `a change to ${name}`).to.not.equal(undefined);
  for (const [path, value] of Object.entries(wanted)) {
    const actual = at(step.inputs, path);
    if (value instanceof RegExp)
      expect(typeof actual === "string" ? actual : JSON.stringify(actual), path).to.match(value);
    else expect(actual, `${name} ${path}`).to.deep.equal(value);
  }
}

describe("each setting, changed on a live stack", () => {
  const previews = new Map();

  it("has a case for every setting", () => {
    expect(Object.keys(EDITS)).to.have.members(Object.keys(SETTINGS));
  });

  for (const base of Object.keys(BASES)) {
    describe(`from the ${base} stack`, () => {
      let stack;
      before(async function () {
        if (!hasRehearsalTools()) this.skip();
        stack = await deployBase(base);
      });
      after(() => stack?.close());

      for (const setting of settingsOn(base)) {
        it(`${setting} has its intended effect`, async () => {
          const { shows } = EDITS[setting];
          const preview = await previewEdit(stack, setting);
          previews.set(setting, preview);
          if (shows instanceof RegExp)
            return void expect(preview.refusal)
              .to.match(shows)
              .and.not.match(/^\s+at /m);
          expect(preview.refusal).to.equal(undefined);
          expect(preview.wasAsked, "whether the guard asked").to.equal(harmIn(preview.steps).length > 0);
          for (const [name, wanted] of Object.entries(shows)) expectShown(preview.steps, name, wanted);
        });
      }
    });
  }

  describe("the effect in each setting's definition", () => {
    it("is what those previews showed", async function () {
      if (previews.size === 0 || !CHARTS_NEEDED.every(findChart)) this.skip();
      const effects = {};
      for (const [setting, preview] of previews) effects[setting] = await effectOf(preview);
      expect(Object.fromEntries(Object.keys(effects).map((name) => [name, declaredEffect(name)]))).to.deep.equal(
        effects,
      );
    });

    it("is what the guard took it for, where it ends jobs and where it disturbs nothing", async function () {
      if (previews.size === 0 || !CHARTS_NEEDED.every(findChart)) this.skip();
      const wrong = [];
      for (const [setting, { steps, endsJobs, said, wasAsked }] of previews) {
        if (wasAsked) continue;
        const runsJobs = /^(mydali|dfuserver|hthor|myeclccserver|spray-service)$|-(ecl|thor)agent$/;
        if (!endsJobs && (await restartsPods(steps, runsJobs))) wrong.push(`${setting} ends jobs unseen`);
        if (declaredEffect(setting) === "in place" && (endsJobs || /This update restarts/.test(said)))
          wrong.push(`${setting} is taken for a restart`);
      }
      expect(wrong).to.deep.equal([]);
    });
  });
});
