import { expect } from "chai";
import { chartAt } from "../../components/chart/source";
import { HPCC_REPOSITORY, NEWEST_HPCC } from "../../components/chart/versions";
import { chartFaults } from "../../components/features/helm-values/schema";
import { isError } from "../../components/util/diagnostics";
import { plannedFor } from "./planned";
import { CHART_REFUSES } from "./samples";

const noFile = (path: string): string => {
  throw new Error(`There is no file at ${path}.`);
};
const faultsOf = (helm_values, source = HPCC_REPOSITORY, readText = noFile) =>
  chartFaults(plannedFor(helm_values), chartAt(source, NEWEST_HPCC), readText).filter(isError);
const keysOf = (...args: Parameters<typeof faultsOf>) => faultsOf(...args).map(({ key }) => key);

describe("what the chart would refuse", () => {
  for (const [helm_values, key, message] of CHART_REFUSES.filter(([, , , offline]) => offline)) {
    it(`is found without the chart in ${JSON.stringify(helm_values)}`, () => {
      expect(keysOf(helm_values)).to.deep.equal([`helm_values.${key}`]);
      expect(faultsOf(helm_values)[0].message).to.match(message);
    });
  }

  it("includes two entries of one name, and a placement for no pods", () => {
    expect(faultsOf({ dali: [{ name: "mydali" }, { name: "mydali" }] })[0].message).to.include("same name");
    expect(faultsOf({ placements: [{ placement: {} }] })[0].message).to.include("helm_values.placements.PODS.KEY");
  });

  it("leaves alone the text that the chart takes", () => {
    const thor = { workerResources: { cpu: "0.5" }, labels: { enabled: "yes" }, env: { A: { value: "0.5" } } };
    expect(keysOf({ thor: { thor }, global: { cost: { currencyCode: "EUR" } } })).to.deep.equal([]);
  });

  const files = {
    schema: JSON.stringify({ properties: { extra: { required: ["a", "b"] } } }),
    defaults: "extra: {a: 1}",
  };

  it("follows a folder's own schema, over its own defaults", () => {
    const folder = (path) => ({ "fork/values.schema.json": files.schema, "fork/values.yaml": files.defaults })[path];
    expect(keysOf({ extra: { b: 1 } }, "fork", folder)).to.deep.equal([]);
    expect(keysOf({ extra: { a: null, b: 1 } }, "fork", folder)).to.deep.equal(["helm_values.extra.a"]);
    expect(keysOf({ extra: { b: 1 } }, "fork", noFile)).to.deep.equal(["helm_values.extra"]);
  });

  it("follows a downloaded chart for HPCC's repository alone", () => {
    const machine = Object.assign((path: string) => noFile(path), { downloadedChart: () => files });
    expect(keysOf({ global: {} }, HPCC_REPOSITORY, machine)).to.deep.equal(["helm_values.extra.b"]);
    for (const source of ["https://charts.example.com", "oci://example.com/hpcc"])
      expect(keysOf({ global: {} }, source, machine)).to.deep.equal([]);
  });
});
