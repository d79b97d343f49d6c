import { expect } from "chai";
import { connectKubernetes } from "../../cli/clients/kubernetes/client";
import { start } from "../../cli/commands/power/start";
import { stop } from "../../cli/commands/power/stop";
import { holdMs } from "../../cli/shared/arguments";
import { explain } from "../../cli/shared/failure";
import { openDeployment, requireHpcc } from "../../cli/stack/deployment";
import { MINUTE_MS, readNotes, timeIn, writeNotes } from "../../components/features/sleep/notes";
import { CalledOff, resumeAfterStop, stopInOrder } from "../../components/features/sleep/stop";
import { armError, CLUSTER_ID } from "./support/azure";
import { REPLICAS, RunningHpcc } from "./support/running-hpcc";
import { failureOf } from "./support/scratch";
import { useWorld } from "./support/world";

describe("hpcc-aks stop and start", () => {
  const world = useWorld();
  let hpcc: RunningHpcc;
  const run = async (command, options = {}) => (await command({ ...world.options, wait: true, ...options })).json;
  const posts = () => world.azure.requests.filter(({ method }) => method === "POST").map(({ url }) => url.pathname);
  const stoppedAgo = (minutes: number) => {
    world.azure.cluster.powerState.code = "Stopped";
    const operationName = { value: "Microsoft.ContainerService/managedClusters/stop/action" };
    world.azure.events = [{ operationName, eventTimestamp: new Date(Date.now() - minutes * 60_000).toISOString() }];
  };
  beforeEach(async () => {
    hpcc = await RunningHpcc.in(world, { backup: true });
    world.azure.operation = [{ status: "Succeeded" }];
    world.azure.intercept = ({ method, url }) => {
      if (method !== "POST") return undefined;
      hpcc.note(`ask Azure to ${url.pathname.replace(/.*\//, "")}`);
      if (url.pathname.endsWith("/start")) world.azure.cluster.powerState.code = "Running";
      return undefined;
    };
  });

  it("closes ECL Watch, opens it again for a job that slipped in, and then stops in order and starts again", async () => {
    hpcc.digests = ["before the job"];
    expect(await run(stop)).to.deep.equal({ cluster: "hpcc", power_state: "Stopped", changed: true });
    const closing = [
      "read the workunits' states, while HPCC runs",
      "scale the servers to zero",
      "read the workunits' states, while mydali-pod and roxie-agent-1-pod run",
    ];
    expect(hpcc.steps()).to.deep.equal([
      ...closing,
      "scale the servers up",
      ...closing,
      "scale the servers to zero",
      "scale Dali to zero",
      "Job backup: exact, while HPCC is stopped",
      "ask Azure to stop",
    ]);
    stoppedAgo(20);
    expect(await run(start)).to.include({ power_state: "Running", changed: true });
    expect(hpcc.replicas).to.deep.equal(REPLICAS);
    expect(world.eclWatch.requests.at(-1).url.pathname).to.include("Ping");
  });

  it("does not stop while a job is left, unless it is told to end it", async () => {
    world.eclWatch.others = [{ Wuid: "W1", State: "compiled" }];
    const { message } = await failureOf(run(stop, { timeout: 2 }));
    expect(message).to.match(
      /Jobs have not ended after 2 seconds.*W1 queued on thor, by ann.*Nothing was stopped.*--now/s,
    );
    expect(hpcc.steps()).to.deep.equal([]);
    await run(stop, { now: true });
    expect(hpcc.steps()).to.deep.equal(["scale the servers to zero", "scale Dali to zero", "ask Azure to stop"]);
  });

  it("starts HPCC again when Azure refuses or fails the stop", async () => {
    world.azure.operation = [{ status: "Failed", error: { code: "KubernetesAPICallFailed", message: "A webhook." } }];
    expect(explain(await failureOf(run(stop, { now: true })))).to.match(
      /KubernetesAPICallFailed.*A webhook.*HPCC runs/s,
    );
    expect(hpcc.replicas).to.deep.equal(REPLICAS);
    world.azure.intercept = ({ method }) =>
      method === "POST" ? armError(409, "OperationNotAllowed", "Wait.") : undefined;
    expect(explain(await failureOf(run(stop, { now: true })))).to.match(/OperationNotAllowed: Wait.*HPCC runs/s);
    expect(hpcc.replicas).to.deep.equal(REPLICAS);
  });

  describe("when a stop and a start cross", () => {
    /** The cluster, where `meanwhile` happens just after the first request that matches. */
    async function interrupted(request: RegExp, meanwhile: (call) => Promise<unknown>) {
      const { kubeconfig, namespace } = requireHpcc(await openDeployment(world.options));
      const { call } = await connectKubernetes(kubeconfig, new AbortController().signal);
      let hasHappened = false;
      const watched: typeof call = async (method, path, body) => {
        const answer = await call(method, path, body);
        if (!hasHappened && (hasHappened = request.test(`${method} ${path}`))) await meanwhile(call);
        return answer;
      };
      return { call: watched, namespace };
    }

    it("takes no further step of a stop whose lease has passed, once HPCC has been started", async () => {
      const place = await interrupted(/^DELETE .*\/jobs/, async (call) => {
        await writeNotes(call, "hpcc", { stop_lease: timeIn(0) });
        await run(start);
        hpcc.startJob("hthor-job-w1", "hpcc");
      });
      const orders = { minuteMs: MINUTE_MS, say: String, hold: null, lastWork: 0, stopCluster: () => expect.fail() };
      expect(await stopInOrder({ ...place, ...orders }).catch((error) => error)).to.be.instanceOf(CalledOff);
      expect(hpcc.steps()).to.deep.equal(["scale the servers to zero", "scale the servers up"]);
      expect(hpcc.replicas).to.deep.equal(REPLICAS);
    });

    it("keeps the record of a stop that begins while HPCC starts", async () => {
      await run(stop, { now: true });
      const record = { stop_began: timeIn(0), stop_lease: timeIn(10 * MINUTE_MS) };
      const place = await interrupted(/^PATCH .*\/deployments/, (call) => writeNotes(call, "hpcc", record));
      await resumeAfterStop(place);
      expect(await readNotes(place.call, "hpcc")).to.include(record);
    });
  });

  it("keeps Microsoft's wait after a stop, and all of it if the log cannot be read", async () => {
    stoppedAgo(10);
    await failureOf(run(start, { timeout: 1 }));
    world.azure.intercept = ({ url }) =>
      url.pathname.includes("eventtypes") ? armError(403, "AuthorizationFailed", "No.") : undefined;
    await failureOf(run(start, { timeout: 1 }));
    expect(String(world.scratch.progress)).to.match(/Waiting 5 min[^]*Waiting 15 min/);
    expect(posts()).to.deep.equal([]);
  });

  it("need not wait for a start", async () => {
    stoppedAgo(20);
    world.azure.operation = [{ status: "InProgress" }];
    expect(await run(start, { wait: false })).to.include({ power_state: "Starting", changed: true });
    expect(posts()).to.deep.equal([`${CLUSTER_ID}/start`]);
  });

  it("asks nothing of a cluster that is already there, or busy", async () => {
    expect(await run(start)).to.include({ power_state: "Running", changed: false });
    world.azure.cluster.provisioningState = "Upgrading";
    expect((await failureOf(run(stop))).message).to.include("busy (Upgrading)");
    expect(posts()).to.deep.equal([]);
  });

  it("says that Azure carries on after a time-out", async () => {
    world.azure.operation = [{ status: "InProgress" }];
    const timeIsUp = world.holdDeadlines();
    let polls = 0;
    world.azure.intercept = ({ url }) => void (url.pathname.includes("/operations/") && ++polls === 3 && timeIsUp());
    const { message, exitCode } = await failureOf(run(stop));
    expect(message).to.include("still stopping");
    expect(exitCode).to.equal(3);
  });
});

describe("the time of a hold", () => {
  it("is read as people type it", () => {
    const typed = ["90m", "1.5h", "1h30m", " 1 Hour 30 min ", "90 minutes"];
    expect(typed.map(holdMs)).to.deep.equal(typed.map(() => 90 * 60_000));
    expect(["0", "2 days"].map(holdMs)).to.deep.equal([0, 2 * 86_400_000]);
    for (const wrong of ["2", "", "-1h", "31d", "2 months", "soon"])
      expect(() => holdMs(wrong), wrong).to.throw(/such as 90m/);
  });
});
