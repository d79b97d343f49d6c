// Real values files as helm_values. HPCC_VALUES_EXAMPLES names a folder that holds `helm/examples` and
// `testing/helm/tests` from HPCC's repository, at the newest tested release.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { NEWEST_HPCC, OLDEST_HPCC } from "../../components/chart/versions";
import { cachedChart, cachedVersions } from "../../rehearsal/charts";
import { findTool } from "../../rehearsal/tools";
import { faultsOf } from "../plan/support";
import { expectWhole } from "./corpus-judge";
import { render } from "../chart/render";

const FOLDER = process.env.HPCC_VALUES_EXAMPLES ?? join(homedir(), ".cache", "hpcc-values-examples");

const examples = (existsSync(FOLDER) ? readdirSync(FOLDER, { recursive: true, encoding: "utf8" }) : [])
  .filter((file) => /\.ya?ml$/.test(file) && !/templates|Chart\.yaml$/.test(file))
  .sort()
  .map((file) => ({ title: file, file: join(FOLDER, file), version: NEWEST_HPCC }));
const charts = cachedVersions().map((version) => ({
  title: `the chart ${version}'s own values.yaml`,
  file: join(cachedChart(version), "values.yaml"),
  version,
}));

function needsHelm(version: string) {
  before(function () {
    if (!cachedChart(version) || !findTool("helm")) this.skip();
  });
}

describe("HPCC's own values files", () => {
  const counts = { refused: 0, whole: 0 };
  needsHelm(NEWEST_HPCC);
  after(() => console.log(`      ${counts.refused} refused, ${counts.whole} rendered whole`));
  if (examples.length === 0) it(`are absent from ${FOLDER}`);

  for (const { title, file, version } of [...examples, ...charts]) {
    it(`${title} is refused with a cause and a remedy, or renders whole`, async () => {
      const helm_values = readFileSync(file, "utf8");
      const faults = faultsOf({ helm_values, hpcc_version: version });
      for (const { key, message } of faults) {
        expect(key).to.match(/^helm_values/);
        expect(message, key).to.match(/\S[.?] \S.+[.?]$/s);
      }
      if (faults.length === 0) expectWhole(await render(version, { helm_values }));
      counts[faults.length > 0 ? "refused" : "whole"]++;
    });
  }
});

const LARGER = {
  thor: {
    thor: { numWorkers: 9, maxGraphs: 3 },
    wide: { maxJobs: 1, maxGraphs: 1, numWorkers: 8, numWorkersPerPod: 2, workerResources: { cpu: "1", memory: "5G" } },
  },
  esp: { eclwatch: { replicas: 7, resources: { cpu: "2", memory: "6Gi" } } },
  roxie: [{ name: "r", prefix: "r", numChannels: 3, replicas: 2, services: [], resources: { memory: "8Gi" } }],
  storage: {
    planes: { more: { category: "data", prefix: "/more", storageClass: "azurefile-csi", storageSize: "1Gi" } },
  },
};

for (const version of [OLDEST_HPCC, NEWEST_HPCC]) {
  describe(`helm_values under the chart ${version}`, () => {
    needsHelm(version);
    it("that enlarge HPCC get pools that hold what the chart renders", async () => {
      const rendered = await render(version, { helm_values: LARGER });
      expectWhole(rendered);
      const { capacity } = await render(version, {});
      expect(() => expectWhole({ ...rendered, capacity })).to.throw("serv's idle");
    });
  });
}

describe("helm_values that are refused, rendered all the same", () => {
  needsHelm(NEWEST_HPCC);
  for (const [damage, helm_values] of [
    ["dalistorage", { storage: { planes: { dali: { pvc: "other" } } } }],
    ["htpasswdSecMgr", { esp: { eclwatch: { auth: "none" } } }],
    ["sasha-wu-archiver", { sasha: { "wu-archiver": { service: { visibility: "local" } } } }],
    ["thorworker-job", { placements: { all: null, "thorworker-": null } }],
    ["fits a node", { thor: { thor: { workerResources: { cpu: "4" } } } }],
  ] as const) {
    it(`do the damage that is foretold: ${JSON.stringify(helm_values)}`, async () => {
      expect(faultsOf({ helm_values })).to.have.length.above(0);
      const rendered = await render(NEWEST_HPCC, { helm_values, helm_values_unchecked: true });
      expect(() => expectWhole(rendered)).to.throw(damage);
    });
  }
});
