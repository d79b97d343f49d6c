import { expect } from "chai";
import { faultsOf, planOf } from "../plan/support";

const ROXIE = { aks_enable_roxie: true };

/** For each part of a value, an edit that puts `junk` in its place. */
function edits(value, junk): unknown[] {
  if (typeof value !== "object") return [];
  return Object.keys(value).flatMap((key) =>
    [junk, ...edits(value[key], junk)].map((part) =>
      Array.isArray(value) ? value.with(Number(key), part) : { name: value.name, [key]: part },
    ),
  );
}

describe("the merged Helm values", () => {
  it("are judged with no crash, whatever stands in place of any part of ours", () => {
    const { ours } = planOf(ROXIE).values;
    const all = ["text", null, [[]], -1, 1e15].flatMap((junk, kind) =>
      // Each part gets one of the kinds.
      edits(ours, junk).filter((_, index) => index % 5 === kind),
    );
    const refused = all.filter((values) => faultsOf({ ...ROXIE, helm_values: JSON.stringify(values) }).length > 0);
    expect(refused.length).to.be.within(20, all.length - 20);
  });
});
