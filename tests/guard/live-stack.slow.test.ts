// Routes to a loss that only a live stack under the engine has, and what its API server refuses to HPCC's own pods.
import { expect } from "chai";
import { Api } from "../../rehearsal/cluster/api";
import { itWithChart, UP, useStack } from "../engine/stack";

const OLD = { backup: true, hpcc_version: "9.14.100" };

describe("a live stack with backups", () => {
  const stack = useStack(OLD, (opened) => opened.up());
  async function refusalOf(settings: object, ...flags: string[]) {
    stack().configure(settings);
    const start = stack().world.log.length;
    const output = await stack().fail([...UP, ...flags]);
    expect(stack().actionsSince(start)).to.deep.equal([]);
    return output;
  }

  it("changes nothing when backup is removed with no preview", async () => {
    expect(await refusalOf({ ...OLD, backup: undefined })).to.match(/needs your consent.*ends the backups/s);
  });

  it("takes no new version by a target that leaves out the step which stops Dali", async () => {
    const output = await refusalOf({ ...OLD, hpcc_version: "10.6.12" }, "--target", "**::hpcc-release");
    expect(output).to.include("could start a second Dali");
  });

  it("refuses a secret in plain text, with the command that encrypts it", async () => {
    stack().configure({ ...OLD, ecl_git_username: "builder" });
    await stack().succeed(["config", "set", "--plaintext", "ecl_git_token", "token-in-plain-text"]);
    expect(await stack().fail(["preview"]))
      .to.include("pulumi config set --secret ecl_git_token")
      .and.not.include("token-in-plain-text");
  });

  itWithChart("asks before it ends a running job", async () => {
    const api = await stack().rehearsal.kubernetes();
    const metadata = { name: "hthor-job-w20260101-120000", labels: { "app.kubernetes.io/part-of": "HPCC-Platform" } };
    const template = { spec: { restartPolicy: "Never", containers: [{ name: "job", image: "none" }] } };
    await api.call("POST", "/apis/batch/v1/namespaces/hpcc/jobs", { metadata, spec: { suspend: true, template } });
    expect(await refusalOf({ ...OLD, thor_num_workers: 4 })).to.match(
      /ends the running job W20260101-120000.*hpcc-aks upgrade/,
    );
    await api.call("DELETE", `/apis/batch/v1/namespaces/hpcc/jobs/${metadata.name}?propagationPolicy=Background`);
    expect((await stack().succeed(["preview"])).output).to.include("restarts HPCC's engines");
  });

  itWithChart("refuses to Thor's agent a pod on its node's network, and a wider policy", async () => {
    const admin = await stack().rehearsal.kubernetes();
    const token = "/api/v1/namespaces/hpcc/serviceaccounts/hpcc-thoragent/token";
    const agent = new Api(
      admin.server,
      admin.agent.options.ca,
      (await admin.call("POST", token, { spec: {} })).status.token,
    );
    const answerTo = (method: string, path: string, body?: object) =>
      agent.call(method, `${path}?dryRun=All`, body).then(() => "allowed", String);
    const [pods, policies] = [
      "/api/v1/namespaces/hpcc/pods",
      "/apis/networking.k8s.io/v1/namespaces/hpcc/networkpolicies",
    ];
    const metadata = { name: "trial" };
    const pod = (more: object) => ({ metadata, spec: { containers: [{ name: "trial", image: "none" }], ...more } });
    const policy = (rule: object) => ({ metadata, spec: { podSelector: {}, egress: [rule] } });
    const answers = [
      await answerTo("POST", pods, pod({})),
      await answerTo("POST", policies, policy({ to: [{ podSelector: {} }] })),
      await answerTo("POST", pods, pod({ hostNetwork: true })),
      await answerTo("POST", policies, policy({})),
      await answerTo("DELETE", `${policies}/allow-all-but-the-node`),
    ];
    agent.close();
    expect(answers.join("\n")).to.match(
      /^allowed\nallowed\n.*violates PodSecurity.*(\n+.*only the policies between pods.*){2}/s,
    );
  });

  it("keeps the data through destroy --exclude-protected", async () => {
    stack().configure(OLD);
    await stack().destroy("--exclude-protected");
    expect(stack().azure.all("ManagedCluster")).to.deep.equal([]);
    expect(stack().azure.all("StorageAccount")).to.have.length(5);
  });
});
