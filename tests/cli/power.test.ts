import { expect } from "chai";
import { switchPower } from "../../cli/commands/power/command";
import { explain } from "../../cli/shared/failure";
import { armError, CLUSTER_ID } from "./support/azure";
import { failureOf } from "./support/scratch";
import { useWorld } from "./support/world";

describe("hpcc-aks stop and start", () => {
  const world = useWorld();
  const run = async (verb: "stop" | "start", options = {}) =>
    (await switchPower(verb, { ...world.options, wait: true, ...options })).json;
  const posts = () => world.azure.requests.filter(({ method }) => method === "POST").map(({ url }) => url.pathname);
  beforeEach(() => world.deploy());

  it("stops the cluster, and waits until Azure has finished", async () => {
    expect(await run("stop")).to.deep.equal({ cluster: "hpcc", power_state: "Stopped", changed: true });
    expect(posts()).to.deep.equal([`${CLUSTER_ID}/stop`]);
    expect(world.azure.requests.filter(({ url }) => url.pathname === "/operations/1")).to.have.length(2);
    expect(world.scratch.progress).to.include("Stopping hpcc...");
  });

  it("waits for running and queued jobs if it is asked to, and does not stop while one is left", async () => {
    world.eclWatch.others = [{ Wuid: "W1", State: "compiled" }];
    const { message } = await failureOf(run("stop", { waitForJobs: true, timeout: 3 }));
    expect(message).to.match(/Jobs have not ended after 3 seconds.*W1 queued on thor, by ann/s);
    expect(posts()).to.deep.equal([]);
    world.eclWatch.others = [{ Wuid: "W1", State: "compiled", ActionEx: "compile" }];
    expect(await run("stop", { waitForJobs: true })).to.include({ power_state: "Stopped" });
  });

  it("does not wait for a job that was sent to a Roxie, which never takes it", async () => {
    await world.deployWith({ aks_enable_roxie: true });
    world.eclWatch.others = [{ Wuid: "W1", State: "submitted", Cluster: "roxie" }];
    expect(await run("stop", { waitForJobs: true, timeout: 5 })).to.include({ power_state: "Stopped" });
  });

  it("starts a stopped cluster, and need not wait", async () => {
    world.azure.cluster.powerState.code = "Stopped";
    world.azure.operation = [{ status: "InProgress" }];
    expect(await run("start", { wait: false })).to.include({ power_state: "Starting", changed: true });
    expect(posts()).to.deep.equal([`${CLUSTER_ID}/start`]);
  });

  it("asks nothing of a cluster that is already there, or busy", async () => {
    expect(await run("start")).to.include({ power_state: "Running", changed: false });
    world.azure.cluster.provisioningState = "Upgrading";
    expect((await failureOf(run("stop"))).message).to.include("busy (Upgrading)");
    expect(posts()).to.deep.equal([]);
  });

  it("gives Azure's reason for a failed or a refused operation", async () => {
    world.azure.operation = [{ status: "Failed", error: { code: "KubernetesAPICallFailed", message: "A webhook." } }];
    expect(explain(await failureOf(run("stop")))).to.match(/KubernetesAPICallFailed.*A webhook/);
    world.azure.intercept = ({ method }) =>
      method === "POST" ? armError(409, "OperationNotAllowed", "Wait.") : undefined;
    expect(explain(await failureOf(run("stop")))).to.equal("OperationNotAllowed: Wait.");
  });

  it("says that Azure carries on after a time-out", async () => {
    world.azure.operation = [{ status: "InProgress" }];
    const { message, exitCode } = await failureOf(run("stop", { timeout: 2 }));
    expect(message).to.include("still stopping after 2 seconds");
    expect(exitCode).to.equal(3);
  });

  it("finds the cluster of a program that gives its settings in code", async () => {
    await world.deployWith({}, "code");
    expect(await run("stop")).to.include({ changed: true });
    expect(posts()).to.deep.equal([`${CLUSTER_ID}/stop`]);
  });
});
