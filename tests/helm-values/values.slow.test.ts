// Our reading of values and of the chart's schema, against the real Helm and the real charts.
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { values } from "../../cli/commands/values/command";
import { NEWEST_HPCC } from "../../components/chart/versions";
import { readYaml } from "../../components/chart/yaml";
import { chartFaults } from "../../components/features/helm-values/schema";
import { SECTIONS } from "../../components/features/helm-values/shape";
import { downloadedChart } from "../../components/machine/charts";
import { textReader } from "../../components/machine/files";
import { cachedChart, cachedVersions } from "../../rehearsal/charts";
import { findTool } from "../../rehearsal/tools";
import { REQUIRED, useScratch } from "../cli/support/scratch";
import { blocksOf } from "../docs/how-to";
import { plannedFor } from "./planned";
import { CHART_REFUSES, HELM_READS } from "./samples";

const helm = (args: string[], input = "") =>
  spawnSync(findTool("helm"), args, { input, encoding: "utf8", maxBuffer: 2 ** 26 });
const template = (chart: string, input: string) => helm(["template", "hpcc", chart, "--values", "-"], input);

describe("values, by the real Helm", () => {
  const scratch = useScratch();
  const chart = { chart: cachedChart(NEWEST_HPCC), version: NEWEST_HPCC };
  const readText = textReader(".");
  before(function () {
    if (!chart.chart || !findTool("helm")) this.skip();
  });

  function helmReads(text: string) {
    mkdirSync(join(scratch.folder, "echo/templates"), { recursive: true });
    scratch.write("echo/Chart.yaml", "apiVersion: v2\nname: echo\nversion: 1.0.0\n");
    scratch.write("echo/templates/echo.yaml", "values: {{ toJson .Values }}\n");
    return JSON.parse(/^values: (.*)$/m.exec(template(join(scratch.folder, "echo"), text).stdout)[1]);
  }

  it("are read as our samples say", () => {
    for (const [what, [text, read]] of Object.entries(HELM_READS)) expect(helmReads(text), what).to.deep.equal(read);
  });

  it("are read as we read each chart's own, which has the sections that we know", () => {
    for (const version of cachedVersions()) {
      const { defaults, schema } = downloadedChart(version);
      expect(readYaml(defaults), version).to.deep.equal(helmReads(defaults));
      expect(Object.keys(JSON.parse(schema).properties), version).to.have.members(SECTIONS);
    }
  });

  it("are read back unchanged from `hpcc-aks values`", async () => {
    const labels = { a: "yes", b: "0755", c: "0X1f", d: "1_0e3", e: "", f: "~", g: "a: b\nc" };
    const config = { ...REQUIRED, helm_values: { esp: { eclwatch: { labels } } } };
    scratch.write("Pulumi.dev.yaml", JSON.stringify({ config }));
    const { json, lines } = await values({ cwd: scratch.folder });
    expect(helmReads(lines.join("\n"))).to.deep.equal(json);
  });

  for (const [helm_values, key, message] of CHART_REFUSES) {
    it(`fail the schema at ${key} with ${JSON.stringify(helm_values)}, as we say beforehand`, () => {
      const planned = plannedFor(helm_values);
      expect(template(chart.chart, JSON.stringify(planned.merged)).stderr).to.include("specifications of the schema");
      const faults = chartFaults(planned, chart, readText);
      expect(faults.map((fault) => fault.key)).to.deep.equal([`helm_values.${key}`]);
      expect(faults[0].message).to.match(message);
    });
  }

  it("render with the manual's example, with a removed default, and with our planes restated", () => {
    const example = blocksOf("helm-values.md").find(({ savedAs }) => savedAs === "values.yaml").text;
    const extra = { name: "extra", category: "data", prefix: "/var/lib/extra", pvc: "mine" };
    const restated = { storage: { planes: [...plannedFor({}).ours.storage.planes, extra] } };
    for (const helm_values of [example, { global: { logging: { detail: null } } }, restated]) {
      const planned = plannedFor(helm_values);
      const { status, stderr } = template(chart.chart, JSON.stringify(planned.merged));
      expect(status, stderr).to.equal(0);
      expect(chartFaults(planned, chart, readText)).to.deep.equal([]);
    }
  });

  it("have their schema found in Helm's cache", () => {
    const unpacked = downloadedChart(NEWEST_HPCC);
    const destination = join(scratch.folder, "helm", "repository");
    expect(helm(["package", chart.chart, "--destination", destination]).status).to.equal(0);
    for (const name of ["HELM_REPOSITORY_CACHE", "HELM_CACHE_HOME"]) delete process.env[name];
    Object.assign(process.env, { HOME: scratch.folder, XDG_CACHE_HOME: scratch.folder });
    expect(helm(["env", "HELM_REPOSITORY_CACHE"]).stdout.trim()).to.equal(destination);
    expect(downloadedChart(NEWEST_HPCC)).to.deep.equal(unpacked);
    expect(downloadedChart("9.4.4")).to.equal(undefined);
  });
});
