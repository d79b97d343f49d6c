// The how-to pages that need the real chart, but not HPCC's programs. They share one deployment.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { expect } from "chai";
import { parse } from "yaml";
import { NEWEST_HPCC } from "../../components/chart/versions";
import { type Azurite, startAzurite } from "../../rehearsal/blobs/azurite";
import { findChart } from "../../rehearsal/charts";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { DEPLOYERS } from "../../rehearsal/world";
import { Terminal } from "../docs/terminal";
import { expectRunning } from "./expectations";
import { useStack } from "./stack";

const SCRIPTS = join(PROJECT_ROOT, ".github", "scripts");
const LOCKS_OUT = /This update (takes|shuts)/;

(findChart(NEWEST_HPCC) ? describe : describe.skip)("a deployed stack, changed as the how-to pages say", () => {
  const stack = useStack({}, (opened) => opened.up());
  const cluster = () => stack().azure.all("ManagedCluster")[0];

  describe("helm-values.md", () => {
    /** The settings that HPCC's programs read, by their ConfigMap's name less "-configmap". */
    const configOf = async (name: string) => {
      const found = (await stack().objects("configmaps")).find(({ metadata }) => metadata.name === `${name}-configmap`);
      return found && parse(found.data[`${name.replace(/^sasha-/, "")}.yaml`] ?? Object.values(found.data)[0]);
    };
    const containerOf = async (pod: RegExp) =>
      (await stack().objects("pods")).findLast(({ metadata }) => pod.test(metadata.name) && !metadata.deletionTimestamp)
        .spec.containers[0];
    const timeZone = async () => (await containerOf(/^mydali/)).env.find(({ name }) => name === "TZ")?.value;

    it("sets a few values", async () => {
      expect(await new Terminal(stack()).follow("helm-values.md#a-few-values")).to.include("cutoff: 30");
      expect(await timeZone()).to.equal("Europe/Paris");
      expect((await configOf("sasha-wu-archiver")).sasha.cutoff).to.equal(30);
      expect((await configOf("thor")).thor.allowedPipePrograms).to.deep.equal(["cut"]);
    });

    it("puts a file in their place", async () => {
      await new Terminal(stack()).follow("helm-values.md#a-file-of-values");
      await expectRunning(stack());
      expect(await timeZone()).to.equal(undefined);
      expect((await containerOf(/^eclwatch/)).resources.limits.memory).to.equal("4Gi");
      expect((await configOf("quick")).eclagent).to.nested.include({ maxActive: 2, "logging.detail": 100 });
      expect(await configOf("hthor")).to.not.equal(undefined);
    });

    it("takes them back", async () => {
      await new Terminal(stack()).follow("helm-values.md#taking-them-back");
      expect(await configOf("quick")).to.equal(undefined);
    });
  });

  describe("upgrading.md", () => {
    it("upgrades Kubernetes, and moves the maintenance window", async () => {
      const terminal = new Terminal(stack());
      await terminal.follow("upgrading.md#the-maintenance-window");
      await terminal.follow("upgrading.md#kubernetes");
      expect(cluster().computed.shown.currentKubernetesVersion).to.match(/^1\.37\./);
      const windows = stack()
        .azure.all("MaintenanceConfiguration")
        .map(({ body: { maintenanceWindow: each } }) => `${each.schedule.weekly.dayOfWeek} ${each.startTime}`);
      expect(windows).to.have.members(["Tuesday 08:00", "Tuesday 12:00"]);
    });
  });

  describe("team.md", () => {
    const fill = {
      ACCOUNT_NAME: "teamstate",
      PREVIEW_PRINCIPAL_ID: randomUUID(),
      DEPLOY_PRINCIPAL_ID: DEPLOYERS.pipeline.objectId,
    };
    let azurite: Azurite;
    before(async () => {
      azurite = await startAzurite(fill.ACCOUNT_NAME, join(stack().rehearsal.folder, "team-state"), ["state"]);
      await stack().succeed(["stack", "rename", "mine"]);
      await terminalOf(DEPLOYERS.me).run('pulumi login "file://$PWD/state" && pulumi stack select mine');
    });
    after(() => azurite?.close());

    /** Each has their own `pulumi login`, and the variables that send `azblob://` to Azurite. */
    function terminalOf(deployer: { objectId: string; address: string }) {
      stack().world.deployer = { ...deployer };
      const { host, search } = new URL(azurite.urlOf(""));
      return new Terminal(
        stack(),
        `unset PULUMI_BACKEND_URL
        PULUMI_CREDENTIALS_PATH="$PWD/login-${deployer.objectId}"
        AZURE_STORAGE_DOMAIN=${host} AZURE_STORAGE_PROTOCOL=http AZURE_STORAGE_SAS_TOKEN='${search.slice(1)}'`,
      );
    }
    const runWorkflow = (runner, script: string) =>
      terminalOf(runner).run(`PULUMI_BACKEND_URL='azblob://state?storage_account=teamstate' "${SCRIPTS}"/${script}`);
    const admitted = () => cluster().body.apiServerAccessProfile.authorizedIPRanges;

    it("moves the state to a container, secrets and all", async () => {
      const [jane, password] = [terminalOf(DEPLOYERS.me), (await stack().outputs()).admin_password];
      await jane.follow("team.md#1-share-the-state", { fill });
      expect(await (await fetch(azurite.urlOf("/state?restype=container&comp=list"))).text()).to.include("mine.json");
      expect(await jane.run("pulumi stack output admin_password --show-secrets")).to.equal(`${password}\n`);
    });

    it("lists everyone, and locks nobody out", async () => {
      expect(await terminalOf(DEPLOYERS.me).follow("team.md#3-list-everyone")).to.not.match(LOCKS_OUT);
      const { spec } = (await stack().objects("services")).find((each) => each.spec.type === "LoadBalancer");
      expect(spec.loadBalancerSourceRanges).to.include.members(["198.51.100.8/32", "198.51.100.128/25"]);
      expect(admitted()).to.have.members(["203.0.113.7/32", "198.51.100.8/32"]);
    });

    it("lets a colleague deploy, which only checks their access", async () => {
      const start = stack().world.log.length;
      const printed = await terminalOf(DEPLOYERS.colleague).follow("team.md#4-let-a-colleague-join", { fill });
      expect(printed).to.not.match(LOCKS_OUT);
      expect(stack().actionsSince(start)).to.deep.equal(["update Command aks-access"]);
    });

    it("lets them back in from a new address", async () => {
      await terminalOf({ ...DEPLOYERS.colleague, address: "198.51.100.20" }).follow("team.md#when-an-address-changes");
      expect(admitted()).to.have.members(["203.0.113.7/32", "198.51.100.20/32"]);
    });

    it("previews from a runner that is on no allow-list", async () => {
      const objectId = fill.PREVIEW_PRINCIPAL_ID;
      stack().world.directory[objectId] = { type: "ServicePrincipal", foreign: true };
      await terminalOf(DEPLOYERS.me).follow("team.md#5-preview-each-pull-request", { fill });
      const printed = await runWorkflow({ objectId, address: "192.0.2.200" }, "preview.sh mine comment.md");
      expect(printed).to.match(/Resources:\s+\d+ unchanged/);
    });

    it("deploys on merge, and by hand after that, and locks nobody out", async () => {
      const printed = [await terminalOf(DEPLOYERS.me).follow("team.md#6-deploy-on-merge", { fill })];
      const start = stack().world.log.length;
      printed.push(await runWorkflow(DEPLOYERS.pipeline, "deploy.sh mine"));
      const jane = terminalOf(DEPLOYERS.me);
      expect(await jane.run("pulumi stack output kubeconfig --show-secrets")).to.include("workloadidentity");
      printed.push(await jane.follow("team.md#deploying-by-hand-after-that"));
      expect(printed.join("\n")).to.not.match(LOCKS_OUT);
      expect(stack().actionsSince(start).join("\n")).to.not.match(/^(delete|stopped)/m);
      await expectRunning(stack());
    });
  });
});
