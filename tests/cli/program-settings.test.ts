// The commands on a program that gives its settings in code. tests/engine/package/package.slow.test.ts has the real Pulumi ask it.
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { expect } from "chai";
import { stringify } from "yaml";
import { doctor } from "../../cli/commands/doctor/command";
import { plan } from "../../cli/commands/plan/command";
import { values } from "../../cli/commands/values/command";
import { findProject } from "../../cli/stack/project";
import { mayGiveSettings } from "../../cli/stack/settings";
import { SETTINGS_FILE } from "../../components/machine/handed-settings";
import { awaitSettings } from "../../components/program/given-settings";
import { handOverIfAsked } from "../../components/program/hand-over";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { failureOf, REQUIRED } from "./support/scratch";
import { useWorld } from "./support/world";

const IMPORT = 'import { deploy } from "pulumi-hpcc-aks";\n';
const { _setIsDryRun: setDryRun } = pulumi.runtime as unknown as { _setIsDryRun: (dryRun: boolean) => void };

describe("a program that gives its settings in code", () => {
  const world = useWorld();
  const { scratch } = world;
  const inScratch = (name: string) => join(scratch.folder, name);
  const writeStack = (config: object) => scratch.write("Pulumi.dev.yaml", stringify({ config }));
  const planned = async () => (await plan(world.options)).json as { thor; stack: string; warnings: string[] };
  const checks = async () => {
    const { json } = await doctor(world.options);
    const { checks: all } = json as { checks: Record<string, string>[] };
    return all.map(({ check, status, message }) => `${status} ${check}: ${message}`).join("\n");
  };

  /** Makes `pulumi preview` run these shell commands and fail. */
  function previewDoes(commands: string) {
    scratch.write("index.ts", `${IMPORT}export = deploy(settings);`);
    const others = readFileSync(inScratch("pulumi"), "utf8");
    scratch.write("pulumi", others.replace(" in\n", ` in\npreview*) ${commands}; exit 1;;\n`), 0o755);
  }

  /** Makes `pulumi preview` leave what `deploy` hands over for these settings, and returns that. */
  async function programGives(settings: object | undefined, dryRun = true) {
    process.env[SETTINGS_FILE] = inScratch("handed.json");
    setDryRun(dryRun);
    try {
      const given = settings && (await awaitSettings({ ...REQUIRED, ...settings }));
      if (!dryRun) return void handOverIfAsked(given);
      expect(() => handOverIfAsked(given)).to.throw("The preview ends here");
    } finally {
      setDryRun(false);
      delete process.env[SETTINGS_FILE];
    }
    previewDoes(`/bin/cp '${inScratch("handed.json")}' "$${SETTINGS_FILE}"`);
    return readFileSync(inScratch("handed.json"), "utf8");
  }
  afterEach(() => pulumi.runtime.setAllConfig({}));

  it("is told from one that plainly reads the config, which is never run", () => {
    const isAsked = (code: string, file = "index.ts") => {
      scratch.write(file, code);
      return mayGiveSettings(findProject(scratch.folder));
    };
    expect(mayGiveSettings(findProject(PROJECT_ROOT))).to.equal(false);
    expect(
      isAsked(`\uFEFF${IMPORT}// We deploy with the config.\nexport = deploy( );`.replaceAll("\n", "\r\n")),
    ).to.equal(false);
    const doubtful = [
      `${IMPORT}export = deploy({ debug: true });`,
      `${IMPORT}export = big ? deploy(settings) : deploy();`,
      `${IMPORT}export = run(deploy);`,
      'import { deploy } from "./ours";\nexport = deploy();',
      'export * from "./platform";',
    ];
    expect(doubtful.filter((code) => !isAsked(code))).to.deep.equal([]);

    scratch.write("index.ts", `${IMPORT}export = deploy();`);
    mkdirSync(inScratch("bin"));
    scratch.write("package.json", '{ "main": "bin/app.js" }');
    expect(isAsked("require('./platform');", "bin/app.js")).to.equal(true);
    rmSync(inScratch("package.json"));
    scratch.write("Pulumi.yaml", "name: hpcc-aks\nmain: not-built-yet.js\n");
    expect(isAsked("", "other.ts")).to.equal(true);
  });

  it("is planned from those settings and not from the config's, with or without a stack file", async () => {
    await programGives({ thor_num_workers: 7 });
    expect(await planned())
      .to.deep.include({ stack: "dev" })
      .and.nested.include({ "thor.workers": 7 });
    writeStack({ ...REQUIRED, thor_num_workers: 3, their_own_key: 1 });
    expect((await planned()).thor.workers).to.equal(7);
    expect((await values(world.options)).json).to.nested.include({ "thor[0].numWorkers": 7 });
  });

  it("is planned from the config if it turns out to give none", async () => {
    await programGives(undefined);
    writeStack({ ...REQUIRED, thor_num_workers: 3 });
    expect((await planned()).thor.workers).to.equal(3);
  });

  it("has its faults reported together", async () => {
    await programGives({ thor_num_workers: NaN, thor_max_job: "hunter2" });
    const { message } = await failureOf(planned());
    expect(message).to.include('thor_num_workers = "NaN"').and.include("Did you mean thor_max_jobs?");
  });

  it("hands over no secret, however it came by it", async () => {
    const key = (name: string) => `${pulumi.getProject()}:${name}`;
    const config = {
      [key("team")]: '{"code":"in-a-map"}',
      "other:token": "read-as-text",
      [key("admin_username")]: "its-own",
    };
    pulumi.runtime.setAllConfig(config, Object.keys(config));
    const handed = await programGives({
      admin_username: "its-own",
      aks_admin_name: "Jane in-a-map",
      extra_tags: { project: pulumi.secret("an-output") },
      helm_values: { global: { env: [{ name: "A", value: "Bearer read-as-text" }] } },
      ecl_git_username: "git",
      ecl_git_token: "always-secret",
      hpcc_chart: "https://me:in-a-url@charts.example.com",
      ecl_git_tokn: "misspelt",
    });
    expect(handed).to.include('"ecl_git_username":"git"');
    expect(handed).to.not.match(/its-own|in-a-map|an-output|read-as-text|always-secret|in-a-url|misspelt/);
  });

  it("names the secret settings that it did not check, or that a figure needs", async () => {
    await programGives({ extra_tags: pulumi.secret({ a: "b" }) });
    expect((await planned()).warnings).to.include("Encrypted, so not checked: extra_tags.");
    await programGives({ thor_num_workers: pulumi.secret(4) });
    expect((await failureOf(planned())).message).to.match(/depends on thor_num_workers.*to `deploy` as a plain value/);
  });

  it("hands nothing over in an update", async () => {
    await programGives({}, false);
    expect(existsSync(inScratch("handed.json"))).to.equal(false);
  });

  it("says why it could not be asked, and uses a config that holds settings only with a warning", async () => {
    previewDoes("echo '  pulumi:pulumi:Stack'; echo '    error: no passphrase'; echo '    Set one.'");
    const { message, exitCode } = await failureOf(planned());
    expect(message).to.match(/did not give its settings[^]*error: no passphrase\s+Set one/);
    expect(exitCode).to.equal(3);

    writeStack({ ...REQUIRED, thor_num_workers: 3 });
    const doubt = /from the stack's config alone[^]*no passphrase/;
    expect((await planned()).warnings.join()).to.match(doubt);
    await values(world.options);
    expect(scratch.progress.at(-1)).to.match(doubt);
    expect(await checks()).to.match(/^warning settings: This is from the stack's config alone/m);
  });

  it("says so if it never calls deploy", async () => {
    previewDoes("exit 0");
    expect((await failureOf(planned())).message).to.include("does not call `deploy`");
  });

  it("is checked by doctor before its first update, but for the resources that it makes itself", async () => {
    const zone = { aks_dns_zone_name: "hpcc.example.com", aks_dns_zone_resource_group_name: "dns" };
    await programGives({ ...zone, thor_num_workers: 200 });
    expect(await checks())
      .to.match(/^failed quota/m)
      .and.match(/^ok dns_zone/m);
    await programGives({ ...zone, aks_dns_zone_name: pulumi.output("not-made-yet.example.com") });
    expect(await checks())
      .to.match(/^ok quota/m)
      .and.match(/^skipped dns_zone: .*from an Output/m)
      .and.include("only Pulumi checks them: aks_dns_zone_name")
      .and.not.match(/^failed/m);
  });

  it("is checked by doctor as it is now, and not as it was deployed", async () => {
    await world.deployWith({}, "code");
    await programGives({ thor_num_workers: 200 });
    expect(await checks()).to.match(/^failed quota/m);
  });
});
