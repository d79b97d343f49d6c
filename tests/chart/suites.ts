// The tests that the quick file runs on a few scenarios, and the slow one on them all.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect } from "chai";
import { gte } from "semver";
import { parse } from "yaml";
import { cachedChart } from "../../rehearsal/charts";
import { sharedData } from "../../rehearsal/shared-data";
import { findTool } from "../../rehearsal/tools";
import type { Typed } from "../plan/support";
import { changed } from "../rehearsal/azure/cases/subscription";
import { EXPECTATIONS } from "./expectations";
import { render, type Rendered, valuesFor } from "./render";
import { EVERYTHING } from "./scenarios";

function expectEveryFeature({ config, pods, all, version, endpoints }: Rendered) {
  const eclwatch = endpoints.eclwatch.name;
  const sectionOf = {
    mydali: "dali",
    hthor: "hthor",
    myeclccserver: "eclccserver",
    roxie: "roxie",
    thor: "thor",
    [eclwatch]: "esp",
  };
  for (const [name, section] of Object.entries(sectionOf)) {
    const { global, [section]: own } = config(name);
    expect(own.logging.detail, name).to.equal(100);
    // A Standard_D4ds_v6 lists at $0.282 an hour in centralus.
    expect(global.cost.perCpu, name).to.equal(0.0705);
  }
  for (const { name, spec } of pods) {
    expect(spec.containers[0].image, name).to.equal("registry.example.com/team/platform-ml:custom");
    expect(spec.imagePullSecrets, name).to.deep.equal([{ name: "hpcc-registry" }]);
  }
  const { template } = all("Deployment").find(({ metadata }) => metadata.name === eclwatch).spec;
  expect(String(template.metadata.annotations["prometheus.io/port"])).to.equal("8767");
  const searchable = gte(version, "9.8.0");
  expect(config(eclwatch).global.logAccess?.type === "AzureLogAnalyticsCurl").to.equal(searchable);
  expect(template.spec.volumes.some(({ secret }) => secret?.secretName === "azure-logaccess")).to.equal(searchable);
  expect(all("Issuer").map(({ spec }) => spec.ca.secretName)).to.have.members(
    ["local", "remote", "signing"].map((authority) => `hpcc-${authority}-issuer-key-pair`),
  );
}

export function describeRenders(version: string, scenarios: Record<string, Typed>) {
  describe(`the chart ${version}`, () => {
    before(function () {
      if (!cachedChart(version) || !findTool("helm")) this.skip();
    });

    for (const [name, typed] of Object.entries(scenarios)) {
      it(`renders as intended with ${name}`, async () => {
        const rendered = await render(version, typed);
        for (const expectation of EXPECTATIONS) expectation(rendered);
        if (typed === EVERYTHING) expectEveryFeature(rendered);
      });
    }
  });
}

export function describeSchema(version: string, scenarios: Record<string, Typed>) {
  describe(`the published schema of ${version}`, () => {
    it(`accepts our values in ${Object.keys(scenarios).length} scenarios`, async function () {
      const schema = sharedData("hpcc-values-schemas", `${version}.json`);
      // Helm validates the values once they are merged over the chart's own.
      if (!schema || !cachedChart(version)) this.skip();
      const defaults = parse(readFileSync(join(cachedChart(version), "values.yaml"), "utf8"), { uniqueKeys: false });
      const ajv = new Ajv({ strict: false, validateSchema: false, validateFormats: false, unicodeRegExp: false });
      const validate = ajv.compile(JSON.parse(readFileSync(schema, "utf8")));
      const complaints = async (typed) =>
        validate(changed(defaults, (await valuesFor(version, typed)).values)) ? [] : validate.errors;
      for (const [name, typed] of Object.entries(scenarios)) expect(await complaints(typed), name).to.deep.equal([]);
      expect(
        await complaints({ helm_values: { global: { egres: {} } }, helm_values_unchecked: true }),
      ).to.not.deep.equal([]);
    });
  });
}
