import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { addDaliProbes } from "../../components/hpcc/scripts/dali-probes";
import { connect as connectToCluster } from "../../components/scripts/kubernetes";
import { shortHash } from "../../components/util/digest";
import { runProcess } from "../../rehearsal/run-process";
import { useLoopback } from "./support";

const workload = (app: string, ...containers: object[]) => ({
  metadata: { name: app, generation: 1 },
  spec: {
    replicas: 1,
    selector: { matchLabels: { app } },
    template: { metadata: { labels: { app, "app.kubernetes.io/part-of": "HPCC-Platform" } }, spec: { containers } },
  },
  status: { observedGeneration: 1, updatedReplicas: 1, readyReplicas: 1 },
});
const running = (program: string) => ({
  command: ["check_executes.sh"],
  args: [`-j -- ${program} --config=x`],
  env: [{ name: "SENTINEL" }],
});

describe("the script that adds the probes for Dali", () => {
  const loopback = useLoopback();

  async function cluster(targetPort = 7070) {
    const sidecar = { command: ["container_watch.sh", "hthor", "agentexec"] };
    const deployments = [workload("hthor", running("agentexec"), sidecar), workload("esp", running("esp"))];
    const lists = {
      deployments,
      statefulsets: [workload("dali", running("daserver"))],
      services: [{ metadata: { name: "dali" }, spec: { ports: [{ port: 7070, targetPort }] } }],
      pods: [{}],
    };
    const api = await loopback.api(({ method, path, body }) => {
      const [, kind, name] = /\/namespaces\/ns\/(\w+)\/?(.*)/.exec(path);
      const found = deployments.find(({ metadata }) => metadata.name === name);
      if (method === "PATCH") found.spec.template.spec = body.spec.template.spec;
      return found ?? { items: lists[kind] };
    });
    const run = () => addDaliProbes(connectToCluster(api.connection()), "ns");
    await run();
    const probes = () =>
      deployments.flatMap(({ spec }) => spec.template.spec.containers.map((each) => each.livenessProbe));
    return { run, probes, patches: () => api.requests.filter(({ method }) => method === "PATCH") };
  }

  it("probes the queues' servers and no other container, and restarts nothing a second time", async () => {
    const { run, probes, patches } = await cluster();
    expect(probes().map(Boolean)).to.deep.equal([true, false, false]);
    await run();
    expect(patches()).to.have.length(1);
  });

  it("gives the probe of release 0.2.0, because another text would restart the servers of every live stack", async () => {
    expect(shortHash((await cluster()).probes()[0].exec.command.at(-1), 16)).to.equal("8c8716f670c75eeb");
  });

  it("gives a probe that fails only once the connection is lost, the server has started, and it has no Job", async function () {
    if (!existsSync("/proc/net/tcp")) this.skip();
    const dali = createServer().listen(0, "127.0.0.1").unref();
    await once(dali, "listening");
    const [program, ...args] = (await cluster(dali.address().port)).probes()[0].exec.command;
    const SENTINEL = loopback.file("");
    const cwd = dirname(SENTINEL);
    const passes = async (kubectl = "exit 1") => {
      writeFileSync(join(cwd, "kubectl"), `#!/bin/sh\n${kubectl}`, { mode: 0o755 });
      const env = { ...process.env, SENTINEL, PATH: `${cwd}:${process.env.PATH}` };
      return (await runProcess(program, args, { cwd, env })).code === 0;
    };

    const client = connect(dali.address().port, "127.0.0.1").resume();
    const [served] = await once(dali, "connection");
    expect(await passes(), "connected").to.equal(true);
    served.end();
    await once(client, "close");
    dali.close();
    expect(await passes(), "lost").to.equal(false);
    for (const file of ["hthor,job,w1-2,120.k8s", "hthor,job,w3.k8s"]) writeFileSync(join(cwd, file), "");
    for (const job of ["w1-2", "w3"]) expect(await passes(`echo job.batch/hthor-job-${job}`), job).to.equal(true);
    expect(await passes(), "with no answer from Kubernetes").to.equal(true);
    expect(await passes("true"), "with files of Jobs that have gone").to.equal(false);
    expect(await passes("echo job.batch/hthor-job-w1"), "with another server's Job").to.equal(false);
    rmSync(SENTINEL);
    expect(await passes(), "not started").to.equal(true);
  });
});
