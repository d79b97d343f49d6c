import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { parse } from "yaml";
import { NEWEST_HPCC } from "../../../components/chart/versions";
import STORED from "../../../components/scripts/stored.json";
import { findChart } from "../../../rehearsal/charts";
import { hasRehearsalTools } from "../../../rehearsal/tools";
import { PERSON } from "../../../rehearsal/world";
import {
  gitUrl,
  installedCommand,
  installInto,
  isGitCheckout,
  MANIFEST,
  pack,
  run,
  snapshot,
  writeProject,
} from "../../package/install";
import { REQUIRED } from "../../settings";
import { changesIn, Stack } from "../stack";

describe("the package", () => {
  let scratch: string;
  let repository: string;
  const stacks: Stack[] = [];

  before(async function () {
    if (!hasRehearsalTools() || !isGitCheckout()) this.skip();
    scratch = mkdtempSync(join(tmpdir(), "hpcc-aks-package-"));
    repository = await snapshot(join(scratch, "repository"));
  });
  afterEach(() => Promise.all(stacks.splice(0).map((stack) => stack.close())));
  after(() => scratch && rmSync(scratch, { recursive: true, force: true }));

  async function open(folder?: string) {
    stacks.push(await Stack.open({}, folder));
    return stacks.at(-1);
  }

  async function project(folder: string, program: string, config = {}) {
    writeProject(folder, program);
    const stack = await open(folder);
    stack.configure(config, {});
    return stack;
  }

  /** Deploys a program, and looks for ECL Watch. */
  async function deploy(folder: string, program: string, config = {}) {
    const stack = await project(folder, program, config);
    expect(await stack.up()).to.include("create Release hpcc-release");
    expect((await stack.outputs()).eclwatch_url).to.match(/\.eastus2\.cloudapp\.azure\.com:18010$/);
    if (findChart(NEWEST_HPCC)) {
      const addresses = (await stack.objects("services")).flatMap(({ status }) => status.loadBalancer.ingress ?? []);
      expect(addresses.map(({ ip }) => ip)).to.deep.equal([
        stack.azure.all("PublicIPAddress").find(({ foreign }) => !foreign).computed.shown.ipAddress,
      ]);
    }
    return stack;
  }

  function itWorksWhenInstalled(folder: () => string) {
    async function ask(stack: Stack, command: string) {
      const { code, stdout, output } = await installedCommand(folder(), stack.rehearsal, command, "--json");
      stack.transcript += output;
      expect(code, output).to.equal(0);
      return JSON.parse(stdout);
    }

    it("deploys from a program of under ten lines", async () => {
      const stack = await deploy(folder(), "whole.ts", { ...REQUIRED, thor_num_workers: 9 });
      expect((await ask(stack, "plan")).thor).to.include({ workers: 4 });
      expect(stack.azure.all("StorageAccount")).to.have.length(4);
    });

    it("previews, deploys and destroys a program that passes in its own zone, vault and subnet", async () => {
      const stack = await project(folder(), "own-resources.ts");
      const { stdout } = await stack.succeed(["preview", "--json"]);
      const previewed = changesIn(JSON.parse(stdout).steps).map(({ urn }) => urn);
      expect(stdout).to.include("Not known yet").and.include("key_vault_id, cluster_subnet_id");
      const planned = await ask(stack, "plan");
      expect(planned.warnings.join()).to.match(/not checked: extra_tags.*only Pulumi checks them: .*key_vault_id/);
      expect(stack.world.log).to.deep.equal([]);

      await stack.up();
      expect(await ask(stack, "plan")).to.deep.equal(planned);
      const pools = stack.azure.all("AgentPool").map(({ body }) => `${body.vmSize} ${body.maxCount}`);
      expect(planned.pools.slice(1).map((pool) => `${pool.vm_size} ${pool.max_nodes}`)).to.have.members(pools);
      expect((await ask(stack, "values")).certificates.issuers.public.domain).to.equal("hpcc.example.com");
      const { resources } = (await stack.state()).deployment;
      const urns = resources.map(({ urn }) => urn).filter((urn) => !urn.includes("::default"));
      expect(previewed.filter((urn) => !urn.includes("::default"))).to.have.members(urns);
      const outputs = await stack.outputs();
      expect(outputs).to.include({ eclwatch_url: "https://eclwatch.hpcc.example.com:18010" });
      expect(outputs).to.not.have.property("components");
      const only = (kind: string) =>
        stack.azure
          .all(kind)
          .map(({ id }) => id)
          .join();
      expect(stack.azure.all("ManagedCluster")[0].body.agentPoolProfiles[0].vnetSubnetID).to.equal(only("Subnet"));
      expect(only("Secret")).to.include(`${only("Vault")}/secrets/eclwatch-login-`);
      expect(only("RecordSet")).to.equal(`${only("Zone")}/A/eclwatch`);
      const links = (await stack.objects("configmaps")).find(({ metadata }) => metadata.name === "links");
      expect(links.data).to.deep.equal({ eclwatch: outputs.eclwatch_url });
      expect(stack.azure.all("ManagedCluster")[0].body.tags).to.include({ project: "codename-heron" });
      expect(stack.transcript).to.not.include("codename-heron");

      expect((await stack.preview()).map(({ op, name }) => `${op} ${name}`)).to.deep.equal([]);
      await stack.destroy();
      expect(stack.rehearsal.leftovers()).to.deep.equal([]);
    });

    it("holds the hpcc-aks command", async () => {
      const command = join(folder(), "node_modules", ".bin", "hpcc-aks");
      expect(await run(folder(), command, "plan", "--cwd", repository, "--stack", "dev")).to.include("vCPU");
    });
  }

  describe("installed from a git URL", () => {
    let folder: string;
    before(async () => (folder = await installInto(join(scratch, "from-git"), gitUrl(repository))));
    itWorksWhenInstalled(() => folder);
  });

  describe("in a fresh clone", () => {
    let clone: string;
    before(() => run(scratch, "git", "clone", "--quiet", repository, (clone = join(scratch, "clone"))));

    it("installs its npm packages for the first script", async () => {
      expect(await run(clone, "npm", "run", "rehearse", "--", "--help")).to.include("deploys a stack to a simulated");
      expect(await run(clone, "git", "status", "--porcelain")).to.equal("");
    });

    it("runs `npx hpcc-aks` from the source as it is now, and compiles nothing", async () => {
      const help = () => run(clone, "npx", "--cache", join(scratch, "npm-cache"), "hpcc-aks", "--help");
      expect(await help()).to.include("Exit codes");
      const main = join(clone, "cli", "main.ts");
      writeFileSync(main, readFileSync(main, "utf8").replace("Exit codes", "Edited codes"));
      expect(await help()).to.include("Edited codes");
      expect(existsSync(join(clone, "dist"))).to.equal(false);
    });
  });

  describe("as a template", () => {
    it("makes `pulumi new` save the four required settings, under the new project's name", async () => {
      const { rehearsal } = await open();
      const folder = join(scratch, "from-template");
      const read = (file: string) => parse(readFileSync(join(folder, file), "utf8"));
      // The region is left to the template's default.
      const answers = Object.entries(REQUIRED)
        .filter(([key]) => key !== "aks_azure_region")
        .flatMap(([key, value]) => ["--config", `${key}=${value}`]);
      const { output } = await rehearsal.pulumi([
        "new",
        repository,
        "--dir",
        folder,
        "--name",
        "mine",
        "--stack",
        "prod",
        "--yes",
        ...answers,
      ]);
      // Its last step, `npm install`, is one that the rehearsal's language host does not take.
      expect(output).to.include("Saved config");
      expect(read("Pulumi.yaml")).to.include({ name: "mine", main: "index.ts" });
      expect(read("Pulumi.prod.yaml").config).to.deep.equal(
        Object.fromEntries(
          Object.entries({ ...REQUIRED, aks_azure_region: "eastus2" }).map(([key, value]) => [`mine:${key}`, value]),
        ),
      );
    });
  });

  describe("installed from npm pack", () => {
    let folder: string;
    let files: string[];
    before(async () => {
      const packed = await pack(repository);
      files = packed.files;
      folder = await installInto(join(scratch, "from-tarball"), packed.tarball);
    });
    itWorksWhenInstalled(() => folder);

    it("holds the library with its types and the command, and no tests or stack files", () => {
      expect(files).to.include.members([MANIFEST.main, MANIFEST.types, MANIFEST.bin["hpcc-aks"], "LICENSE"]);
      expect(
        files.filter(
          (file) =>
            !/^(bin\/|dist\/(components|cli|policy)\/|docs\/|\.github\/|tsconfig\.pulumi|package\.json|LICENSE|README|CHANGELOG)/.test(
              file,
            ),
        ),
      ).to.deep.equal([]);
    });

    it("holds every file that its docs link to", () => {
      const links = files
        .filter((file) => /^docs\/.*\.md$/.test(file))
        .flatMap((page) =>
          [...readFileSync(join(repository, page), "utf8").matchAll(/\]\((?!\w+:)([^)#]+)/g)].map(([, target]) =>
            join(dirname(page), target),
          ),
        );
      expect(links).to.include("docs/command.md");
      expect(links.filter((link) => !files.some((file) => `${file}/`.startsWith(join(link, "/"))))).to.deep.equal([]);
    });

    it("stores the same delete steps as a clone does", async () => {
      const installed = join(folder, "node_modules", MANIFEST.name, "dist", "components", "scripts", "stored.json");
      expect(JSON.parse(readFileSync(installed, "utf8"))).to.deep.equal(STORED);
    });

    it("prints no secret that a program read from the config as plain text", async () => {
      const stack = await project(folder, "late.ts", { late: "[]" });
      const settings = { ...REQUIRED, helm_values: { global: { env: [{ name: "TEAM", value: "codename-egret" }] } } };
      await stack.succeed(["config", "set", "--secret", "settings", JSON.stringify(settings)]);
      const { code, output } = await installedCommand(folder, stack.rehearsal, "values");
      expect(output).to.include("decrypts nothing").and.not.include("codename-egret");
      expect(code).to.equal(1);
    });

    it("deploys HpccRelease alone, on a cluster of the program's own", async () => {
      const stack = await deploy(folder, "release-alone.ts", { administrator: PERSON });
      expect(stack.azure.all("StorageAccount")).to.deep.equal([]);
    });
  });
});
