import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { mock } from "node:test";
import { expect } from "chai";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { runProcess } from "../../rehearsal/run-process";
import { readStackConfig } from "../../rehearsal/stack-config";
import { findTool, tool } from "../../rehearsal/tools";
import { copyStacks } from "../../rehearsal/workspace";
import { MAIN_VERSIONS } from "../chart/scenarios";
import { serveChart } from "./chart-repository";

describe("setting the rehearsal up", () => {
  let folder: string;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), "hpcc-aks-setup-"))));
  afterEach(() => rmSync(folder, { recursive: true }));
  const run = (script: string, args: string[], env) =>
    runProcess(process.execPath, ["--import", "tsx", script, ...args], {
      cwd: PROJECT_ROOT,
      env: { HPCC_CHART_REPOSITORY: process.env.HPCC_CHART_REPOSITORY, ...env },
    });

  it("says what to install on a machine with neither the tools nor conda", async () => {
    // A copy, because this checkout has its tools beside it.
    cpSync(join(PROJECT_ROOT, "rehearsal"), join(folder, "rehearsal"), { recursive: true });
    symlinkSync(join(PROJECT_ROOT, "node_modules"), join(folder, "node_modules"));
    const { code, stderr } = await run(join(folder, "rehearsal", "main.ts"), [], { PATH: folder });
    expect(code).to.equal(1);
    expect(stderr)
      .to.include("needs pulumi, helm, etcd")
      .and.include("Install micromamba, mamba or conda")
      .and.not.match(/^\s+at /m);
  });

  it("installs the tools that it lacks with conda, and shows conda's progress", async () => {
    cpSync(join(PROJECT_ROOT, "rehearsal"), join(folder, "rehearsal"), { recursive: true });
    writeFileSync(join(folder, "conda"), '#!/bin/sh\necho "conda $*"\n', { mode: 0o755 });
    writeFileSync(join(folder, "install.ts"), 'require("./rehearsal/tools").installMissing(["etcd"]);');
    const { stdout, stderr } = await run(join(folder, "install.ts"), [], { PATH: folder });
    expect(stdout).to.equal("");
    expect(stderr).to.match(/^Installing etcd .*\nconda create --yes --prefix .* conda-forge etcd\n$/);
  });

  it("names the encrypted settings that it does not copy", () => {
    mkdirSync(join(folder, "copy"));
    writeFileSync(join(folder, "Pulumi.prod.yaml"), "config: { p:a: 1, p:b: { secure: x }, p:c: [{ secure: x }] }");
    const said = mock.method(console, "error", () => undefined);
    try {
      copyStacks(join(folder, "copy"), folder);
      expect(said.mock.calls[0].arguments[0]).to.include("encrypted in Pulumi.prod.yaml: p:b, p:c.");
    } finally {
      said.mock.restore();
    }
    expect(readStackConfig(join(folder, "copy"), "prod")).to.deep.equal({ "p:a": "1" });
  });

  describe("with another Pulumi on the PATH", () => {
    /** A program that says it is this version. */
    function pulumi(version: string): string {
      mkdirSync(join(folder, version));
      writeFileSync(join(folder, version, "pulumi"), `#!/bin/sh\necho ${version}\n`, { mode: 0o755 });
      return join(folder, version, "pulumi");
    }

    /** What `pulumi version` prints inside a rehearsal, in a checkout that has no tools beside it. */
    function versionInRehearsal(onPath: string[], env = {}) {
      cpSync(join(PROJECT_ROOT, "rehearsal"), join(folder, "rehearsal"), { recursive: true });
      symlinkSync(join(PROJECT_ROOT, "node_modules"), join(folder, "node_modules"));
      const script = `
        const env = require("./rehearsal/workspace").prepareWorkspace(__dirname + "/stack", process.argv[2]);
        require("node:child_process").execFileSync("pulumi", ["version"], { env, stdio: "inherit" });`;
      writeFileSync(join(folder, "version.ts"), script);
      const PATH = onPath.map((version) => join(pulumi(version), "..")).join(delimiter);
      return run(join(folder, "version.ts"), [PROJECT_ROOT], { PATH, ...env });
    }

    it("passes over it for the version that the stand-ins are tested with", async () => {
      expect((await versionInRehearsal(["v3.259.0", "v3.125.0"])).output).to.equal("v3.125.0\n");
    });

    it("takes the one that HPCC_AKS_PULUMI names", async () => {
      const env = { HPCC_AKS_PULUMI: pulumi("v3.259.0") };
      expect((await versionInRehearsal(["v3.125.0"], env)).output).to.equal("v3.259.0\n");
    });

    it("takes no other when HPCC_AKS_PULUMI names no file", async () => {
      const { code, stderr } = await versionInRehearsal(["v3.125.0"], { HPCC_AKS_PULUMI: join(folder, "absent") });
      expect(code).to.equal(1);
      expect(stderr).to.include(`HPCC_AKS_PULUMI names ${join(folder, "absent")}, which does not exist`);
    });
  });

  describe("reading a stack's config", () => {
    it("gives what Pulumi gives, less the encrypted values", function () {
      if (!findTool("pulumi")) this.skip();
      const env = {
        PULUMI_HOME: join(folder, "home"),
        PULUMI_BACKEND_URL: `file://${folder}`,
        PULUMI_CONFIG_PASSPHRASE: "test",
        PULUMI_SKIP_UPDATE_CHECK: "true",
      };
      const pulumi = (...args) => execFileSync(tool("pulumi"), args, { cwd: folder, env, encoding: "utf8" });
      const config = { "p:shared": "all", "p:fallback": { default: "some" }, "p:zone": { value: "overridden" } };
      writeFileSync(join(folder, "Pulumi.yaml"), JSON.stringify({ name: "p", runtime: "nodejs", config }));
      pulumi("stack", "init", "dev");
      const plain = ["zone=example.com", "count=3", "on=true", "admins[0]=Data: Platform", "store.group=data"];
      const secret = ["password=hidden", "admins[1]=hidden", "store.key=hidden"];
      const flags = (flag, pairs) => pairs.flatMap((pair) => [flag, pair]);
      pulumi("config", "set-all", "--path", ...flags("--plaintext", plain));
      const given = Object.entries<{ value }>(JSON.parse(pulumi("config", "--json")));
      pulumi("config", "set-all", "--path", ...flags("--secret", secret));

      expect(given).to.have.length(7);
      expect(readStackConfig(folder)).to.deep.equal(Object.fromEntries(given.map(([key, { value }]) => [key, value])));
    });

    it("leaves a file that is absent, empty or broken to Pulumi", () => {
      expect(readStackConfig(folder)).to.deep.equal({});
      for (const text of ["", "config:", "config: [a"]) {
        writeFileSync(join(folder, "Pulumi.dev.yaml"), text);
        expect(readStackConfig(folder), text).to.deep.equal({});
      }
    });
  });

  it("says which checks lack their data, until all of it is there", async () => {
    const env = { HOME: folder, HPCC_AKS_DATA: folder };
    const report = async (more = {}) =>
      (await run(join(PROJECT_ROOT, "tools", "missing-data.ts"), [], { ...env, ...more })).stdout;
    const data = ["arm-schemas", "hpcc-values-schemas", "vm-sizes.json", "tfvars"];
    const lacking = await report();
    for (const name of [...data, ...MAIN_VERSIONS.map((version) => `chart ${version}`), "HPCC_HOME"])
      expect(lacking).to.match(RegExp(`^- .*${name}`, "m"));

    for (const name of data) writeFileSync(join(folder, name), "");
    for (const chart of MAIN_VERSIONS.map((version) => join(folder, ".cache", "hpcc-charts", version))) {
      mkdirSync(chart, { recursive: true });
      writeFileSync(join(chart, "Chart.yaml"), "");
    }
    expect(await report({ HPCC_HOME: folder })).to.match(/\n\nNone\.\n$/);
  });

  it("pulls a chart from a Helm repository into the cache, and fails for a version that is not there", async function () {
    if (!findTool("helm")) this.skip();
    const source = join(folder, "hpcc");
    mkdirSync(source);
    writeFileSync(join(source, "Chart.yaml"), "apiVersion: v2\nname: hpcc\nversion: 9.9.8\n");
    const server = await serveChart(source, join(folder, "repository"));
    const env = { PATH: process.env.PATH, HOME: folder, HPCC_CHART_REPOSITORY: server.url };
    const pull = async (version) => (await run(join(PROJECT_ROOT, "rehearsal", "pull-chart.ts"), [version], env)).code;
    const codes = [await pull("9.9.8"), await pull("9.9.6")];
    server.close();
    expect(codes).to.deep.equal([0, 1]);
    expect(
      ["9.9.8", "9.9.6"].map((version) => existsSync(join(folder, ".cache", "hpcc-charts", version, "Chart.yaml"))),
    ).to.deep.equal([true, false]);
  });
});
