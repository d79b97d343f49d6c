import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { parse } from "yaml";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { expectNoneExposed, expectNothingLeft, expectRunning, expectThorFits, secretText } from "./expectations";
import { itWithChart, type Stack, useStack } from "./stack";

function example(name: string, thor, roleOf: (pod: string) => string, more: (stack: () => Stack) => void) {
  const { config } = parse(readFileSync(join(PROJECT_ROOT, "docs", "examples", `${name}.yaml`), "utf8"));
  const settings = Object.fromEntries(Object.entries(config).map(([key, value]) => [key.split(":")[1], value]));
  describe(`the ${name} example`, () => {
    const stack = useStack(settings);

    it("previews with no warning", async () => {
      const { output } = await stack().succeed(["preview"]);
      expect(output).to.include("hpcc-release");
      expect(output.match(/warning:.*/g)?.join("\n")).to.equal(undefined);
    });

    it("deploys, and a second up changes nothing", async () => {
      expect(await stack().up()).to.include("create Release hpcc-release");
      expect(await stack().preview()).to.deep.equal([]);
    });

    more(stack);

    itWithChart("runs every pod on its own kind of pool, and Thor's workers alone on theirs", async () => {
      for (const [pod, labels] of Object.entries(await expectRunning(stack()))) {
        expect(labels["hpcc-role"], pod).to.equal(roleOf(pod));
        expect(labels).to.not.have.property("kubernetes.azure.com/scalesetpriority");
      }
      await expectThorFits(stack(), thor);
    });

    it("is destroyed whole, but for the account of any backups", async () => {
      const { backup_account_id: kept } = await stack().outputs();
      await stack().succeed(["state", "unprotect", "--all", "--yes"]);
      await stack().destroy();
      await expectNothingLeft(stack(), kept);
    });
  });
}

const clusterOf = (stack: Stack) => stack.azure.all("ManagedCluster")[0];

example(
  "development",
  { jobs: 1, workers: 2, nodes: 1 },
  () => "services",
  (stack) => {
    it("idles on two 4-core nodes, with Thor on spot nodes in three zones", () => {
      const [system, thor, ...others] = stack().azure.poolsOf(clusterOf(stack()));
      expect(system).to.include({ vmSize: "Standard_D4s_v6", count: 2 });
      expect(thor).to.deep.include({ scaleSetPriority: "Spot", availabilityZones: ["1", "2", "3"], count: 0 });
      expect(others).to.deep.equal([]);
    });

    it("was not stopped by its schedule, whose identity has rights over this cluster alone", () => {
      expect(clusterOf(stack()).computed.shown.powerState.code).to.equal("Running");
      const [stop] = stack().azure.all("Workflow");
      const grants = stack()
        .azure.all("RoleAssignment")
        .filter(({ body }) => body.principalId === stack().azure.principalOf(stop.body));
      expect(grants.map(({ body }) => body.scope)).to.deep.equal([clusterOf(stack()).id]);
    });
  },
);

example(
  "production",
  { jobs: 2, workers: 8, nodes: 4 },
  (pod) => /^(roxie|spray)/.exec(pod)?.[1] ?? "services",
  (stack) => {
    it("rotates the log search's client secret with credentials_version, and never shows it", async () => {
      const read = () => secretText(stack(), "azure-logaccess", "aad-client-secret");
      const old = await read();
      await stack().succeed(["config", "set", "credentials_version", "2"]);
      expect(await stack().up()).to.include("update Release hpcc-release");
      expect(await read()).to.not.equal(old);
      await expectNoneExposed(stack(), { old, current: await read() });
    });
  },
);

example(
  "private",
  { jobs: 2, workers: 2, nodes: 2 },
  () => "services",
  (stack) => {
    it("makes no network and no public address", async () => {
      expect(
        stack()
          .rehearsal.leftovers()
          .filter((id) => /virtualnetworks\/[^/]+$|publicipaddresses/.test(id)),
      ).to.deep.equal([]);
      expect((await stack().outputs()).eclwatch_url).to.equal("https://10.50.3.254:18010");
    });

    it("forwards its domain in AKS's own CoreDNS ConfigMap", async () => {
      const { data } = (await stack().objects("configmaps", "kube-system")).find(
        ({ metadata }) => metadata.name === "coredns-custom",
      );
      expect(data["hpcc-aks.server"]).to.match(
        /^corp\.example\.com:53 \{[^}]*forward \. 10\.50\.8\.4 10\.50\.8\.5\n\}/,
      );
      const coredns = await (
        await stack().rehearsal.kubernetes()
      ).call("GET", "/apis/apps/v1/namespaces/kube-system/deployments/coredns");
      expect(coredns.spec.template.metadata.annotations).to.have.property("hpcc-aks/dns-forwarding");
    });
  },
);
