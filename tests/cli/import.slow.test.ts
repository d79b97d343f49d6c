import { expect } from "chai";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { importTfvars } from "../../cli/commands/import/command";
import { findProject } from "../../cli/stack/project";
import { readConfig } from "../../cli/stack/pulumi";
import { textReader } from "../../components/machine/files";
import { makePlan } from "../../components/plan";
import { sharedData } from "../../rehearsal/shared-data";
import { failureOf, REQUIRED, useScratch } from "./support/scratch";

const FILLED = {
  a_record_name: "watch",
  aks_dns_zone_name: "hpcc.example.com",
  aks_dns_zone_resource_group_name: "dns",
  my_azure_id: "00000000-0000-4000-8000-000000000001",
};

describe("hpcc-aks import", () => {
  const scratch = useScratch();
  const run = async (path: string, dryRun = true) => {
    const { json, exitCode } = await importTfvars(path, { cwd: scratch.folder, dryRun });
    const { config, notes, faults, replaced } = json as {
      config: Record<string, unknown>;
      notes: string[];
      faults?: string[];
      replaced?: object[];
    };
    return { config, notes: notes.join("\n"), faults, replaced, exitCode };
  };
  const runOn = (text: string, dryRun = true) => run(scratch.write("x.tfvars", text), dryRun);
  const planOf = (values: object) => makePlan({ ...values }, textReader(scratch.folder));

  it("gives every real lite file's values, which the program accepts once the placeholders are filled", async function () {
    const folder = sharedData("tfvars") ?? this.skip();
    const files = readdirSync(folder).filter((file) => /^(\d+-lite|10-|50-)(?!.*NOT).*\.tfvars$/.test(file));
    expect(files).to.have.length(6);
    for (const file of files) {
      const { config, notes } = await run(join(folder, file));
      const expected = JSON.parse(readFileSync(join(folder, `${file.slice(0, 2)}.json`), "utf8"));
      for (const [name, value] of Object.entries(expected)) {
        if (name in config) expect(config[name], `${file} ${name}`).to.deep.equal(value);
        else if (value !== "") expect(notes, file).to.include(`${name}: `);
      }
      const unfilled = [...notes.matchAll(/^(\w+): Unfilled placeholder/gm)].map(([, name]) => [name, FILLED[name]]);
      expect(planOf({ ...config, ...Object.fromEntries(unfilled) }).capacity.thors[0].workers, file).to.equal(2);
    }
  });

  it("names a value of the stack's that holds a placeholder, and does not show it", async () => {
    const ecl_secrets = { db: { user: "<you>", password: "hunter2" } };
    scratch.write("Pulumi.dev.yaml", JSON.stringify({ config: { ...REQUIRED, ecl_secrets } }));
    const { notes } = await runOn("thor_max_jobs = 3");
    expect(notes).to.include("ecl_secrets: Unfilled placeholder.").and.not.include("hunter2");
  });

  it("refuses other modules' files", async function () {
    const folder = sharedData("tfvars") ?? this.skip();
    const files = readdirSync(folder).filter((file) => file.includes("-NOT-"));
    expect(files).to.have.length(2);
    for (const file of files) expect((await failureOf(run(join(folder, file)))).message).to.include("another module");
  });

  it("reports what was renamed, inverted, dropped, newly effective or unfilled", async () => {
    const { config, notes } = await runOn(`
      azure_region = "eastus"
      ignore_external_storage = "false"
      storage_account_name = "old"
      aks_node_size = "Standard_B4ms"
      admin_username = "<you>"
      thor_max_job = 3
      thor_num_workers = "4"
      hpcc_namespace = { prefix_name = "mine", labels = {}, create_namespace = false }
      hpcc_image_name = "platform-ml"
      authorized_ip_cidr = ["198.51.100.0/24"]
      aks_admin_email = "jane@example.org"
      a_record_name = ""`);
    expect(config).to.deep.equal({
      aks_azure_region: "eastus",
      external_storage_desired: true,
      aks_node_size: "Standard_B4ms",
      admin_username: "<you>",
      thor_num_workers: 4,
      hpcc_namespace: "mine",
      hpcc_image: "platform-ml",
      hpcc_user_ip_cidr_list: ["198.51.100.0/24"],
      aks_admin_email: "jane@example.org",
    });
    for (const note of [
      "azure_region: Renamed to aks_azure_region",
      "inverted, so false became true",
      "One Azure Files account cannot be attached",
      "aks_node_size: It had no effect",
      'admin_username: Unfilled placeholder "<you>"',
      "The nearest name is thor_max_jobs",
      "fix aks_admin_name: It is required",
      "Standard_B4ms retires",
    ]) {
      expect(notes).to.include(note);
    }
  });

  it("turns a release candidate into its release, and leaves out a version that is too old", async () => {
    const candidate = await runOn('hpcc_version = "9.6.2-rc3"');
    expect(candidate.config).to.deep.equal({ hpcc_version: "9.6.2" });
    expect(candidate.notes).to.include("9.6.2-rc3 became 9.6.2");
    const old = await runOn('hpcc_version = "8.6.14"\nthor_max_jobs = 1');
    expect(old.config).to.deep.equal({ thor_max_jobs: 1 });
    expect(old.notes).to.include("8.6.14 is older than 9.4.4");
  });

  it("turns sizes and counts for each pool into pools", async () => {
    const { config, notes } = await runOn(`
      aks_node_sizes = { roxie = "xlarge", serv = "4xlarge", spray = "large", thor = "2xlarge" }
      aks_capacity = { serv_min = 2, thor_min = 1 }
      aks_thorpool_max_capacity = 6
      aks_nodepools_max_capacity = 9`);
    const pools = planOf({ ...REQUIRED, ...config }).capacity.pools.slice(1);
    expect(pools.map(({ name, vm, minCount, maxCount }) => [name, vm.cores, minCount, maxCount])).to.deep.equal([
      ["serv", 16, 2, 9],
      ["spray", 2, 1, 9],
      ["thor", 8, 1, 6],
    ]);
    expect(notes).to.include("aks_node_sizes.roxie: It is left out: Roxie is not enabled");
  });

  it("lists every wrong value with its line", async () => {
    const { faults, exitCode } = await runOn(
      ["max_node_count = 1", 'aks_thor_node_size = "huge"', 'admin_name = "A"', 'aks_admin_name = "B"'].join("\n"),
    );
    expect(exitCode).to.equal(1);
    expect(faults.join("\n"))
      .to.include("line 1: max_node_count (aks_max_node_count) = 1: Give a whole number from 2")
      .and.include("line 2: aks_thor_node_size: Give one of large")
      .and.include("line 4: aks_admin_name: admin_name gives aks_admin_name another value");
  });

  it("shows in a dry run each value of the stack that it would replace, and no secret", async () => {
    const config = {
      aks_azure_region: "eastus2",
      thor_max_jobs: "3",
      aks_admin_email: { secure: "v1:AAAA" },
      node_pools: { etl: { role: "general" } },
    };
    const before = readFileSync(scratch.write("Pulumi.dev.yaml", JSON.stringify({ config })), "utf8");
    const variables =
      'azure_region = "eastus"\nthor_max_jobs = 3\nadmin_email = "a@example.org"\naks_thor_node_size = "large"';
    const { lines } = await importTfvars(scratch.write("x.tfvars", variables), { cwd: scratch.folder, dryRun: true });
    const replaced = lines.filter((line) => line.includes(", becomes ")).sort();
    expect(replaced).to.have.length(3);
    expect(replaced[0]).to.equal('  - aks_admin_email: was "[secret]", becomes "[secret]"');
    expect(replaced[1]).to.equal('  - aks_azure_region: was "eastus2", becomes "eastus"');
    expect(replaced[2]).to.match(/node_pools: was \{"etl".*becomes \{"thor"/);
    expect(readFileSync(join(scratch.folder, "Pulumi.dev.yaml"), "utf8")).to.equal(before);
  });

  it("prints no credential of a URL, and no value that is secret in the stack", async () => {
    const config = { aks_admin_name: { secure: "v1:AAAA" }, extra_tags: { old: "https://u:Hunter1@example.org" } };
    scratch.write("Pulumi.dev.yaml", JSON.stringify({ config }));
    const variables = `admin_name = "Hunter2"
      admin_password = "Hunter3"
      authn_htpasswd_filename = "https://acct.blob.core.windows.net/c/htpasswd?sv=1&sig=Hunter4"
      extra_tags = { source = "https://u:Hunter5@example.org" }`;
    const reportOn = (text: string) =>
      importTfvars(scratch.write("x.tfvars", text), { cwd: scratch.folder, dryRun: true });
    const [right, wrong] = [
      await reportOn(variables),
      await reportOn('hpcc_image_name = "https://u:Hunter6@example.org/a?token=Hunter7"'),
    ];
    expect(right.json).to.deep.include({ config: { aks_admin_name: "[secret]", extra_tags: "[secret]" } });
    expect(right.lines.join()).to.include("authn_htpasswd_filename: It is a URL, and is left out");
    expect(wrong.exitCode).to.equal(1);
    expect(JSON.stringify([right, wrong, scratch.progress])).to.not.include("Hunter");
  });

  describe("with the real Pulumi", () => {
    const pulumi = (...args: string[]) => execFileSync("pulumi", args, { cwd: scratch.folder, stdio: "pipe" });
    const stackFile = () => readFileSync(join(scratch.folder, "Pulumi.dev.yaml"), "utf8");

    beforeEach(function () {
      Object.assign(process.env, {
        PULUMI_SKIP_UPDATE_CHECK: "true",
        PULUMI_HOME: join(scratch.folder, "home"),
        PULUMI_BACKEND_URL: pathToFileURL(scratch.folder).href,
        PULUMI_CONFIG_PASSPHRASE: "test",
      });
      if (spawnSync("pulumi", ["version"]).error) this.skip();
      const own = "  # Ask Jo first.\n  hpcc-aks:a_record_name: mine\n  hpcc-aks:extra_tags:\n    old: tag\n";
      scratch.write("Pulumi.dev.yaml", `config:\n${own}  azure-native:location: eastus\n`);
      pulumi("stack", "init", "dev");
    });

    it("writes all of a right file and none of a wrong one, and keeps other keys, comments and secrecy", async () => {
      pulumi("config", "set", "--secret", "aks_admin_email", "old@example.org");
      const before = stackFile();
      expect((await runOn('admin_name = "Jo"\nthor_max_jobs = 0', false)).exitCode).to.equal(1);
      expect(stackFile()).to.equal(before);

      const { notes, replaced } = await runOn(
        `admin_username = "007"
         admin_name = "--help $(id) a=b"
         admin_email = "new@example.org"
         azure_region = "eastus"
         a_record_name = "<name>"
         extra_tags = { "cost.centre" = "007", on = "true" }
         admin_ip_cidr_map = { "a=b" = "203.0.113.8", c = "203.0.113.9" }
         hpcc_user_ip_cidr_list = ["198.51.100.0/24"]`,
        false,
      );
      expect(replaced).to.deep.include({
        name: "extra_tags",
        old: { old: "tag" },
        new: { "cost.centre": "007", on: "true" },
      });
      pulumi("config", "set", "--path", "extra_tags.later", "on");
      expect(notes).to.include("a_record_name: The file gives it no value to use").and.not.include("Unfilled");
      expect(stackFile()).to.include("# Ask Jo first.").and.include("azure-native:location").and.not.include("new@");
      const { values } = await readConfig({ project: findProject(scratch.folder), name: "dev" }, { decrypt: true });
      expect(planOf(values).settings).to.deep.include({
        admin_username: "007",
        aks_admin_name: "--help $(id) a=b",
        aks_admin_email: "new@example.org",
        a_record_name: "mine",
        extra_tags: { "cost.centre": "007", on: "true", later: "on" },
        aks_admin_ip_cidr_map: { "a=b": "203.0.113.8/32", c: "203.0.113.9/32" },
        hpcc_user_ip_cidr_list: ["198.51.100.0/24"],
      });
    });
  });
});
