import { generateKeyPairSync } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { parse } from "yaml";
import { NEWEST_HPCC } from "../../../components/chart/versions";
import { SETTINGS } from "../../../components/plan/features";
import { hasPlaceholder } from "../../../components/plan/read";
import STORED from "../../../components/scripts/stored.json";
import { presumeNamedResources } from "../../../rehearsal/azure/presumed";
import { findChart } from "../../../rehearsal/charts";
import { hasRehearsalTools } from "../../../rehearsal/tools";
import { PERSON } from "../../../rehearsal/world";
import { DEPLOYMENTS } from "../../components/deployments";
import { LDAP_SETTINGS } from "../../features/ldap-sample";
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
import { DNS_ZONE, QUERY_LINE, REQUIRED, THEIRS } from "../../settings";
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

    describe("with settings that a preview does not know", () => {
      const { n } = generateKeyPairSync("rsa", { modulusLength: 2048 }).publicKey.export({ format: "jwk" });
      const head = Buffer.from("AAAAB3NzaC1yc2EAAAADAQABAAABAQA=", "base64");
      const common = {
        ...REQUIRED,
        ...DNS_ZONE,
        tls_issuer: "zerossl",
        container_registry_id: `${THEIRS}/Microsoft.ContainerRegistry/registries/team`,
        cluster_ssh_key: `ssh-rsa ${Buffer.concat([head, Buffer.from(n, "base64url")]).toString("base64")}`,
        zerossl_eab_key_id: "key-id",
        zerossl_eab_hmac_key: "hmac-key",
      };
      const CASES = {
        "a subnet of the user's": {
          ...common,
          ...DEPLOYMENTS["brought-along"],
          cert_manager_registry: "registry.example.com/jetstack",
        },
        "a firewall and backups": {
          ...common,
          cluster_private_cluster: true,
          hpcc_user_ip_cidr_list: "10.0.0.0/8",
          cluster_outbound_type: "userDefinedRouting",
          cluster_firewall_ip: "10.1.4.4",
          backup: true,
          key_vault_id: `${THEIRS}/Microsoft.KeyVault/vaults/team`,
          restore_from: `${THEIRS}/Microsoft.Storage/storageAccounts/older`,
          restore_password: "restore-password",
        },
        "a directory": { ...common, ...LDAP_SETTINGS },
        "logins for queries": { ...common, aks_enable_roxie: true, query_htpasswd: QUERY_LINE },
      };
      const configOf = (settings, late: string[]) => ({
        settings: JSON.stringify(settings),
        late: JSON.stringify(late),
      });

      /** Each resource's inputs, by URN. They are read from a saved plan, since a preview's own output hides secrets. */
      async function plannedInputs(stack: Stack) {
        const file = join(scratch, "plan.json");
        await stack.preview(["--save-plan", file, "--show-secrets"], { PULUMI_EXPERIMENTAL: "true" });
        const { resourcePlans } = JSON.parse(readFileSync(file, "utf8"));
        return Object.fromEntries(
          Object.keys(resourcePlans).map((urn) => [urn, resourcePlans[urn].goal?.inputDiff.adds ?? {}]),
        );
      }

      it("has a case for each that it can do without", () => {
        expect(Object.values(CASES).flatMap(Object.keys)).to.include.members(
          Object.keys(SETTINGS).filter(hasPlaceholder),
        );
      });

      for (const [name, settings] of Object.entries(CASES))
        it(`lists the same resources, and shows no placeholder, with ${name}`, async () => {
          const stack = await project(folder, "late.ts", configOf(settings, []));
          const texts = Object.entries(settings).map(([key, value]) => [
            key,
            typeof value === "string" ? value : JSON.stringify(value),
          ]);
          presumeNamedResources(stack.azure, Object.fromEntries(texts));
          const known = await plannedInputs(stack);
          stack.configure(configOf(settings, Object.keys(SETTINGS).filter(hasPlaceholder)), {});
          const late = await plannedInputs(stack);
          expect(Object.keys(late)).to.have.members(Object.keys(known));
          // The Secrets of pulls and of git would hold the word in base64.
          const matches = (inputs) => JSON.stringify(inputs).split(/unknown|dW5rbm93b|"10\.0\.0\.0"/).length;
          // A script's own text may hold the word too, but then it does so in both previews.
          expect(Object.keys(late).filter((urn) => matches(late[urn]) > matches(known[urn]))).to.deep.equal([]);
          // ECL Watch's private address is the subnet's last, and not that of the default range.
          const [, { aRecords }] = Object.entries(late).find(([urn]) => urn.endsWith("::hpcc-eclwatch-record"));
          expect(aRecords[0].ipv4Address.startsWith("10.")).to.equal("cluster_firewall_ip" in settings);
        });

      it("refuses the preview if one decides which resources exist", async () => {
        const stack = await project(
          folder,
          "late.ts",
          configOf({ ...REQUIRED, thor_num_workers: 4 }, ["thor_num_workers"]),
        );
        expect(await stack.fail(["preview"])).to.include("thor_num_workers: A preview needs its value");
        const { stderr } = await installedCommand(folder, stack.rehearsal, "plan");
        expect(stderr)
          .to.include("did not give its settings")
          .and.include("thor_num_workers: A preview needs its value");
      });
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
