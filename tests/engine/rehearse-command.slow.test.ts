import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { NEWEST_HPCC } from "../../components/chart/versions";
import { findChart } from "../../rehearsal/charts";
import { runProcess } from "../../rehearsal/run-process";
import { hasRehearsalTools } from "../../rehearsal/tools";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { serveChart } from "../rehearsal/chart-repository";

describe("npm run rehearse", () => {
  let folder: string;
  const rehearse = (args: string[], env = {}) =>
    runProcess("npm", ["run", "--silent", "--no-update-notifier", "rehearse", "--", ...args], {
      cwd: PROJECT_ROOT,
      env: { ...process.env, REHEARSAL_DIR: folder, HPCC_HOME: "", ...env },
    });

  before(function () {
    if (!hasRehearsalTools()) this.skip();
    folder = mkdtempSync(join(tmpdir(), "hpcc-aks-test-"));
  });
  after(() => folder && rmSync(folder, { recursive: true, force: true }));

  it("pulls the chart, deploys the sample, prints the outputs, destroys, and says what was simulated", async () => {
    const chart = findChart(NEWEST_HPCC);
    const repository = chart && (await serveChart(chart, join(folder, "repository")));
    const noChart = { HOME: join(folder, "new home"), HPCC_CHART: "" };
    const { code, output } = await rehearse([], repository && { ...noChart, HPCC_CHART_REPOSITORY: repository.url });
    repository?.close();
    expect(code, output).to.equal(0);
    expect(output).to.include(`Pulling HPCC's chart ${NEWEST_HPCC}`);
    expect(output)
      .to.match(/eclwatch_url +https:\/\//)
      .and.include("nothing is left")
      .and.include("Nothing ran on Azure");
    expect(output).to.match(/^Plan: /m);
    expect(output.split("\n").length, output).to.be.at.most(26);
    expect(output).to.include(chart ? "2 jobs run at once, with 4 workers on 2 nodes" : "recorded but not installed");
  });

  it("keeps the cloud between calls, returns Pulumi's output and exit code, and goes on when the chart cannot be pulled", async () => {
    const sample = () => readFileSync(join(PROJECT_ROOT, "Pulumi.dev.yaml"), "utf8");
    const before = sample();
    const noChart = { HOME: folder, HPCC_CHART: "" };
    expect((await rehearse(["config", "set", "hpcc_namespace", "kept"])).code).to.equal(0);
    const up = await rehearse(["up", "--yes", "--skip-preview"], noChart);
    expect(up.code, up.output).to.equal(0);
    expect(up.stderr).to.match(/The chart could not be pulled\..*127\.0\.0\.1/);
    expect(up.stderr).to.include("recorded but not installed").and.include(`npm run chart -- ${NEWEST_HPCC}`);
    expect((await rehearse(["stack", "output", "hpcc_namespace"])).stdout).to.equal("kept\n");
    expect((await rehearse(["stack", "output", "no_such_output"])).code).to.not.equal(0);
    // A refresh reads every Kubernetes object back from the control plane of the earlier call.
    const preview = await rehearse(["preview", "--refresh", "--json"], noChart);
    expect(Object.keys(JSON.parse(preview.stdout).changeSummary)).to.deep.equal(["same"]);
    expect(sample()).to.equal(before);
  });

  it("passes kubectl and hpcc-aks through, and acts as another person", async () => {
    expect((await rehearse(["kubectl", "get", "namespace", "kept", "-o", "name"])).stdout).to.equal("namespace/kept\n");
    expect((await rehearse(["--as", "colleague", "kubectl", "get", "--raw=/api"])).code).to.not.equal(0);
    expect((await rehearse(["--as=colleague", "preview"])).output).to.match(
      /needs your consent.*shuts 203\.0\.113\.7/s,
    );
    expect((await rehearse(["hpcc-aks", "plan", "--json"])).stdout).to.include('"region": "eastus2"');
    expect((await rehearse(["hpcc-aks", "--json", "status"])).stdout).to.include('"power_state": "Running"');
    expect((await rehearse(["--as", "nobody", "up"])).stderr).to.include("colleague");
  });

  it("takes another project, and any of its stacks", async () => {
    const project = join(folder, "their project");
    mkdirSync(project);
    const program = `module.exports = require(${JSON.stringify(join(PROJECT_ROOT, "components"))}).deploy();`;
    writeFileSync(join(project, "index.ts"), program);
    writeFileSync(join(project, "tsconfig.json"), readFileSync(join(PROJECT_ROOT, "tsconfig.pulumi.json")));
    writeFileSync(join(project, "Pulumi.yaml"), "name: hpcc-aks\nruntime: nodejs\n");
    symlinkSync(join(PROJECT_ROOT, "node_modules"), join(project, "node_modules"));
    const sample = readFileSync(join(PROJECT_ROOT, "Pulumi.dev.yaml"), "utf8");
    for (const stack of ["live", "test"])
      writeFileSync(join(project, `Pulumi.${stack}.yaml`), `${sample}\n  hpcc-aks:name_prefix: ${stack}\n`);
    const args = ["--project", project, "preview", "--stack", "test", "--json"];
    const { code, stdout, output } = await rehearse(args, { REHEARSAL_DIR: join(folder, "second") });
    expect(code, output).to.equal(0);
    expect(stdout).to.include("urn:pulumi:test::").and.not.include("urn:pulumi:live::");
  });
});
