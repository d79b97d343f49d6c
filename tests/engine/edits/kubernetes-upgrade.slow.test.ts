import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { patchAutomatically } from "../../../rehearsal/azure/automatic-patch";
import { recordOf } from "../../releases/records";
import { useStack } from "../stack";

const REFRESH = ["refresh", "--yes", "--skip-preview"];

describe("a cluster with a spot pool and a NAT gateway", () => {
  const settings = { components: "vnet,aks", thor_spot: true, cluster_outbound_type: "natGateway" };
  const stack = useStack(settings, (opened) => opened.up());
  const cluster = () => stack().azure.all("ManagedCluster")[0];
  const pools = () => stack().azure.poolsOf(cluster());
  const versions = () => [
    cluster().computed.shown.currentKubernetesVersion,
    ...pools().map(({ currentOrchestratorVersion }) => currentOrchestratorVersion),
  ];

  it("goes up a minor version: the control plane, then the system pool, then each other pool", async () => {
    expect(pools().map(({ scaleSetPriority }) => scaleSetPriority)).to.include("Spot");
    stack().configure({ ...settings, kubernetes_version: "1.37" });
    const actions = await stack().acting(["up", "--yes"]);
    expect(actions.map((action) => action.replace(/ \S+$/, ""))).to.deep.equal(
      ["ManagedCluster", "Deployment", "AgentPool", "AgentPool"].map((kind) => `update ${kind}`),
    );
    expect(versions()).to.deep.equal(Array(4).fill("1.37.2"));
  });

  it("has nothing to change after an automatic patch and a refresh", async () => {
    patchAutomatically(stack().azure, cluster(), "1.37.5");
    await stack().succeed(REFRESH);
    expect(await stack().up("--expect-no-changes")).to.deep.equal([]);
    expect(versions()).to.deep.equal(Array(4).fill("1.37.5"));
  });

  it("has nothing to change after a refresh that found it stopped", async () => {
    cluster().computed.shown.powerState = { code: "Stopped" };
    // It fails on what is inside the cluster, and keeps what it read from Azure.
    expect(await stack().fail(REFRESH)).to.match(/~ \d+ updated/);
    cluster().computed.shown.powerState = { code: "Running" };
    expect(await stack().up()).to.deep.equal([]);
  });

  it("puts back a maximum of the system pool that was edited in the portal, and keeps its patch and count", async () => {
    const [system] = cluster().computed.inlinePools;
    const { maxCount } = system;
    system.maxCount = 40;
    cluster().computed.counts.system = 3;
    expect(await stack().up("--refresh")).to.deep.equal(["update ManagedCluster aks-cluster"]);
    expect(pools().find(({ name }) => name === "system")).to.include({ maxCount, count: 3 });
    expect(versions()).to.deep.equal(Array(4).fill("1.37.5"));
  });
});

describe("a cluster of release 0.1.0, whose system pool names its version", () => {
  const { settings, cloud, state } = JSON.parse(readFileSync(recordOf("0.1.0", "stacks", "default.json"), "utf8"));
  const stack = useStack({ ...settings, kubernetes_version: "1.37" }, async (opened) => {
    Object.assign(opened.world, cloud);
    delete opened.azure.all("ManagedCluster")[0].computed.port;
    const exported = join(opened.rehearsal.folder, "exported.json");
    writeFileSync(exported, JSON.stringify(state));
    await opened.succeed(["stack", "import", "--file", exported]);
  });

  it("goes up a minor version in its first update", async () => {
    // The record holds nothing of what was inside the cluster.
    const names = ["aks-routes-grant", "aks-cluster", "aks-system-pool-upgrade", "aks-pool-*"];
    await stack().up(...names.flatMap((name) => ["--target", `**::${name}`]));
    const { azure } = stack();
    const pools = azure.poolsOf(azure.all("ManagedCluster")[0]);
    expect(pools.map(({ currentOrchestratorVersion }) => currentOrchestratorVersion)).to.deep.equal(
      Array(3).fill("1.37.2"),
    );
  });
});
