// After each of these, `pulumi up` gives a running HPCC on the same data, or stops at once with the commands that do.
import { expect } from "chai";
import { waitFor } from "../../../rehearsal/wait";
import { expectRecovered, recover, replicas, runInto } from "./mishaps";
import { DESTROY, itWithChart, UP, useStack } from "../stack";

const PERSISTENT = { external_storage_desired: true };
const TEARDOWN = [...DESTROY, "--exclude-protected"];

describe("a persistent stack", () => {
  let url: string;
  const stack = useStack(PERSISTENT, async (opened) => {
    await opened.up();
    url = (await opened.outputs()).eclwatch_url;
  });
  const at = async (action: "create" | "delete", name: string) => {
    const { resources } = (await stack().state()).deployment;
    return { action, urn: resources.find(({ urn }) => urn.endsWith(`::${name}`)).urn };
  };
  const daliPod = async () => (await stack().objects("pods")).find(({ metadata }) => metadata.labels.app === "dali");
  const expectStopped = async () => expect(new Set(Object.values(await replicas(stack())))).to.deep.equal(new Set([0]));
  /** Returns the commands that had to be run. */
  const recovers = async (...flags: string[]) => {
    const commands = await recover(stack(), ...flags);
    await expectRecovered(stack(), 0);
    return commands;
  };

  itWithChart("runs again after Ctrl-C twice while a destroy stopped HPCC", async () => {
    await runInto(stack(), TEARDOWN, "Ctrl-C twice", await at("delete", "hpcc-shutdown"));
    await expectStopped();
    expect(await recovers()).to.deep.equal([]);
  });

  itWithChart("stops Dali although one call goes unanswered, and runs again after one Ctrl-C", async () => {
    const shutdown = await at("delete", "hpcc-shutdown");
    await stack().rehearsal.kubernetes();
    stack().world.stalledCalls = 1;
    const { code } = await runInto(stack(), TEARDOWN, "Ctrl-C", shutdown);
    expect(stack().world.stalledCalls).to.equal(0);
    await expectStopped();
    // The docs warn of this: Pulumi reports success, with the cluster still there.
    expect([code, stack().azure.all("ManagedCluster").length]).to.deep.equal([0, 1]);
    expect(await recovers()).to.deep.equal([]);
  });

  itWithChart("gives Dali a new mount when its storage key has been rotated", async () => {
    const before = await daliPod();
    const account = stack()
      .azure.all("StorageAccount")
      .find(({ body }) => body.accountName.includes("dali"));
    account.computed.key = btoa("a rotated key");
    expect(await recovers()).to.deep.equal([]);
    // The simulated node mounts a share for a new pod only with the account's present key.
    expect((await daliPod()).metadata.uid).to.not.equal(before.metadata.uid);
  });

  itWithChart("does not end green with HPCC scaled to zero by hand", async () => {
    const api = await stack().rehearsal.kubernetes();
    for (const path of Object.keys(await replicas(stack()))) await api.patch(path, { spec: { replicas: 0 } });
    expect((await recovers())[0]).to.include('--target "**::hpcc-resume"');
  });

  it("binds its volumes again after the namespace was deleted by hand", async () => {
    const api = await stack().rehearsal.kubernetes();
    const phases = async () => (await api.list("/api/v1/persistentvolumes")).map(({ status }) => status.phase);
    await api.call("DELETE", "/api/v1/namespaces/hpcc");
    await waitFor("the namespace to go", async () => !(await api.find("/api/v1/namespaces/hpcc")));
    await waitFor("the volumes to be released", async () => (await phases()).every((phase) => phase === "Released"));
    expect(await recovers("--refresh")).to.deep.equal([]);
    await waitFor("the volumes to be bound", async () => (await phases()).every((phase) => phase === "Bound"));
  });

  it("prints how to finish a rebuild in which the new cluster failed", async () => {
    stack().configure({ ...PERSISTENT, service_cidr: "10.50.0.0/16" });
    await stack().consent();
    await runInto(stack(), UP, "failure", await at("create", "aks-cluster"));
    expect(await stack().fail(["preview"])).to.include("Pulumi cannot go on from there by itself");
    const [repair, ...rest] = await recovers();
    expect(repair).to.match(/^node ".*repair-state\.cjs" dev$/);
    expect(rest).to.deep.equal(["pulumi up --stack dev --refresh"]);
    expect(stack().azure.all("ManagedCluster")[0].body.networkProfile.serviceCidr).to.equal("10.50.0.0/16");
  });

  it("prints how to go on after a destroy that was killed while it deleted the cluster", async () => {
    await runInto(stack(), TEARDOWN, "kill", await at("delete", "aks-cluster"));
    expect((await recovers())[0]).to.include('--target "**::aks-cluster"');
  });

  it("prints how to go on after a destroy that could not delete the cluster, and keeps its URL", async () => {
    await runInto(stack(), TEARDOWN, "failure", await at("delete", "aks-cluster"));
    expect(await recovers()).to.deep.equal([
      'pulumi destroy --stack dev --target "**::aks-cluster" --target-dependents',
      "pulumi up --stack dev",
    ]);
    expect((await stack().outputs()).eclwatch_url).to.equal(url);
  });
});
