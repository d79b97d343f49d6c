import { expect } from "chai";
import { useLoopback } from "./support";

describe("the step before the release", () => {
  const loopback = useLoopback();

  /** Runs it on a Dali of version 1, and gives what it changed. */
  async function prepare(env: object, { daliEnds = true, boundTo = "claim" } = {}) {
    const labels = { app: "dali", "app.kubernetes.io/part-of": "HPCC-Platform", "app.kubernetes.io/version": "1" };
    const dali = {
      metadata: { name: "dali", annotations: {} },
      spec: { replicas: 1, template: { metadata: { labels } } },
      status: { readyReplicas: 1 },
    };
    const changes = [];
    const api = await loopback.api(({ method, path, query, body }) => {
      if (method === "PATCH") {
        changes.push(body.spec.claimRef ? "rebind" : `scale to ${body.spec.replicas}`);
        dali.spec.replicas = body.spec.replicas ?? dali.spec.replicas;
        Object.assign(dali.metadata, body.metadata);
      }
      if (path.includes("/persistentvolume"))
        return { metadata: { uid: "claim" }, spec: { claimRef: { uid: boundTo } } };
      if (path.endsWith("/statefulsets")) return { items: [dali] };
      return { items: !daliEnds && query.get("labelSelector")?.endsWith(",app=dali") ? [{ metadata: {} }] : [] };
    });
    const noWaits = loopback.file(
      'let now = Date.now(); Date.now = () => (now += 3600_000); require("node:timers/promises").setTimeout = async () => {};',
    );
    const result = await loopback.run("prepare", "", {
      CONNECTION: api.connection(),
      NODE_OPTIONS: `--require ${noWaits}`,
      ...{ NAMESPACE: "ns", VERSION: "1", CLAIMS: "dali", KEYS: "dali=old", PULUMI_COMMAND_STDOUT: "dali=old", ...env },
    });
    return { ...result, changes };
  }

  it("rebinds a claim that was made again, and leaves HPCC running", async () => {
    expect(await prepare({}, { boundTo: "earlier" })).to.deep.include({ stdout: "dali=old\n", changes: ["rebind"] });
  });

  it("stops and starts HPCC for a new storage key", async () => {
    const changes = ["scale to 0", "scale to 1"];
    expect(await prepare({ KEYS: "dali=new" })).to.deep.include({ stdout: "dali=new\n", changes });
  });

  it("leaves HPCC stopped for a new version, even with a new key", async () => {
    expect(await prepare({ KEYS: "dali=new", VERSION: "2" })).to.deep.include({ code: 0, changes: ["scale to 0"] });
  });

  it("fails, and records no new key, while Dali has not ended", async () => {
    const { code, stdout, stderr } = await prepare({ KEYS: "dali=new" }, { daliEnds: false });
    expect([code, stdout]).to.deep.equal([1, ""]);
    expect(stderr).to.include("Dali is still saving its store");
  });
});
