import { expect } from "chai";
import { stopHpcc } from "../../../components/scripts/workloads";
import { findChart } from "../../../rehearsal/charts";
import { expectRunning } from "../expectations";
import { type Stack, UP, useStack } from "../stack";

/** Dali is a Deployment in the first, and a StatefulSet in the others. */
const [OLD, MIDDLE, NEW] = ["9.4.4", "9.14.100", "10.6.12"];
const DOWNGRADE = { HPCC_AKS_ALLOW_DOWNGRADE: "true" };
const DALI_PODS = "/api/v1/namespaces/hpcc/pods?labelSelector=app%3Ddali";

/** From the API server's own record of events, so that an overlap of any length counts, a terminating pod too. */
async function dalisDuring(stack: Stack, work: () => Promise<unknown>) {
  const api = await stack.rehearsal.kubernetes();
  const { items, metadata } = await api.call("GET", DALI_PODS);
  const [alive, seen] = [0, 1].map(() => new Set(items.map((pod) => pod.metadata.uid)));
  let atOnce = alive.size;
  const note = (type, { metadata: { uid } }) => {
    if (type === "DELETED") alive.delete(uid);
    else for (const set of [alive, seen]) set.add(uid);
    atOnce = Math.max(atOnce, alive.size);
  };
  api.watch(`${DALI_PODS}&resourceVersion=${metadata.resourceVersion}`, note).catch(() => undefined);
  await work();
  return { atOnce, inAll: seen.size };
}

([OLD, MIDDLE, NEW].every(findChart) ? describe : describe.skip)("a change to a live HPCC", () => {
  const stack = useStack({ hpcc_version: OLD }, (opened) => opened.up());
  const deploy = (settings, env = {}) => {
    stack().configure(settings);
    return dalisDuring(stack(), () => stack().succeed(UP, env));
  };
  const workloads = async () => {
    const api = await stack().rehearsal.kubernetes();
    const kinds = ["deployments", "statefulsets"].map((kind) => api.list(`/apis/apps/v1/namespaces/hpcc/${kind}`));
    return (await Promise.all(kinds)).flat();
  };
  const stop = async () => {
    const api = await stack().rehearsal.kubernetes();
    const call = (method, path, body) => (method === "PATCH" ? api.patch(path, body) : api.call(method, path, body));
    expect(await stopHpcc(call, "hpcc")).to.equal(true);
  };
  async function expectRunningOn(version: string) {
    await expectRunning(stack());
    for (const { metadata, spec, status } of await workloads()) {
      expect(spec.template.metadata.labels["app.kubernetes.io/version"], metadata.name).to.equal(version);
      expect(status.readyReplicas, metadata.name).to.be.above(0).and.equal(spec.replicas);
      expect(metadata.annotations, metadata.name).to.not.have.property("hpcc-aks/stopped-from");
    }
  }
  const onOld = { hpcc_version: OLD, service_sizes: { dali: { memory_gib: 3 } } };

  it("runs one Dali at a time through an edit of its pod, while it is a Deployment", async () => {
    expect(await deploy(onOld)).to.deep.equal({ atOnce: 1, inAll: 2 });
  });

  it("leaves that Dali running through an edit that is not of its pod", async () => {
    expect(await deploy({ ...onOld, hpcc_user_ip_cidr_list: "192.0.2.128/25" })).to.deep.equal({ atOnce: 1, inAll: 1 });
  });

  it("runs one at a time on the way to a StatefulSet", async () => {
    expect(await deploy({ hpcc_version: MIDDLE })).to.deep.equal({ atOnce: 1, inAll: 2 });
    await expectRunningOn(MIDDLE);
  });

  it("runs one at a time on the way back to a Deployment", async () => {
    expect(await deploy({ hpcc_version: OLD }, DOWNGRADE)).to.deep.equal({ atOnce: 1, inAll: 2 });
    await expectRunningOn(OLD);
  });

  it("starts a stopped HPCC on the new version, as a StatefulSet", async () => {
    await stop();
    expect(await deploy({ hpcc_version: MIDDLE })).to.deep.equal({ atOnce: 1, inAll: 1 });
    await expectRunningOn(MIDDLE);
  });

  it("does so between two StatefulSets, with the replicas that the new settings ask for", async () => {
    await stop();
    const helm_values = { eclccserver: { myeclccserver: { replicas: 2 } } };
    expect(await deploy({ hpcc_version: NEW, helm_values })).to.deep.equal({ atOnce: 1, inAll: 1 });
    await expectRunningOn(NEW);
    expect((await workloads()).find(({ metadata }) => metadata.name === "myeclccserver").spec.replicas).to.equal(2);
  });
});
