import { spawnSync } from "node:child_process";
import { expect } from "chai";
import { deployInProcess } from "../components/in-process";
import { useLoopback } from "./support";

const READY = { conditions: [{ type: "Ready", status: "True" }] };
const ESP = {
  nodeSelector: { "hpcc-role": "services" },
  imagePullSecrets: [{ name: "registry" }],
  containers: [
    { image: "team/platform-core:1", args: ['-c esp -- esp "--daliServers=mydali:7070" --application=eclwatch'] },
  ],
};

const deployment = (component: string, spec: object) => ({
  spec: { template: { metadata: { labels: { "app.kubernetes.io/component": component } }, spec } },
});

describe("the scripts that run a command in HPCC's image", () => {
  const loopback = useLoopback();

  /**
   * The task's pod ends as told, and a deleted pod is replaced by one that is ready the second time it is listed.
   * A busy cluster refuses the first read of each path.
   */
  async function cluster({ phase = "Succeeded", message = "", secret = {}, pods = 1, busy = false } = {}) {
    let [generation, listings] = [0, 2];
    const changes = [];
    const refused = new Set();
    const api = await loopback.api(({ method, path, query, body }) => {
      if (busy && method === "GET" && !refused.has(path) && refused.add(path)) return [503, {}];
      if (method !== "GET")
        changes.push({ method, name: path.split("/").pop(), labels: query.get("labelSelector"), body });
      if (path.includes("/secrets/")) return { data: secret };
      if (/(statefulsets|services)$/.test(path)) return { items: [] };
      if (path.endsWith("/deployments")) return { items: [deployment("sasha", {}), deployment("esp", ESP)] };
      if (method === "POST" || path.endsWith("/task"))
        return {
          metadata: { name: "task" },
          status: { phase, containerStatuses: [{ state: { terminated: { message } } }] },
        };
      if (method === "DELETE") [generation, listings] = [generation + 1, 0];
      else listings++;
      return { items: [{ metadata: { uid: generation }, status: listings > 1 ? READY : {} }].slice(0, pods) };
    });
    const run = (script, env = {}) =>
      loopback.run(script, "", { CONNECTION: api.connection(), NAMESPACE: "ns", ...env });
    return { run, changes, waited: () => listings > 1 };
  }

  it("outlast a busy server, and make one pod", async () => {
    const { run, changes } = await cluster({ busy: true, message: "a2V5" });
    expect((await run("resume", { LIBRARY_KEY_SECRET: "key" })).code).to.equal(0);
    expect(changes.map(({ method }) => method)).to.deep.equal(["POST", "DELETE", "PATCH", "DELETE"]);
  });

  describe("to end sessions", () => {
    const cases = {
      "at the first deployment": [undefined, true],
      "when a login has gone": ["a c", true],
      "when a login has only been added": ["a", false],
      "when nothing has changed": ["a b", false],
    };
    for (const [when, [PULUMI_COMMAND_STDOUT, ends]] of Object.entries(cases)) {
      it(`${ends ? "delete them, then restart the services," : "do nothing"} ${when}`, async () => {
        const { run, changes, waited } = await cluster();
        expect(await run("end-sessions", { LOGINS: "a b", PULUMI_COMMAND_STDOUT })).to.include({
          code: 0,
          stdout: "a b\n",
        });
        expect(changes.map(({ method, name, labels }) => `${method} ${labels ?? name}`)).to.deep.equal(
          ends ? ["POST pods", "DELETE task", "DELETE app.kubernetes.io/component=esp,app!=eclservices"] : [],
        );
        expect(waited()).to.equal(true);
      });
    }

    it("use the deployed image, pool and Dali, with the label that the network policy asks for", async () => {
      const { run, changes } = await cluster();
      await run("end-sessions", { LOGINS: "a" });
      const { metadata, spec } = changes[0].body;
      expect(metadata.labels).to.deep.equal({ accessDali: "yes" });
      expect(spec).to.deep.include({ nodeSelector: ESP.nodeSelector, imagePullSecrets: ESP.imagePullSecrets });
      expect(spec.containers[0]).to.deep.include({
        image: "team/platform-core:1",
        env: [{ name: "DALI", value: "mydali:7070" }],
      });
    });

    it("delete them while the services have no pod yet", async () => {
      const { run, changes } = await cluster({ pods: 0 });
      expect((await run("end-sessions", { LOGINS: "a" })).code).to.equal(0);
      expect(changes[0].body.spec.containers[0].command.join(" ")).to.include("delete /Sessions");
    });

    it("fail with what the command said, and record no login as dealt with", async () => {
      const { run } = await cluster({ phase: "Failed", message: "Dali is away" });
      const { code, stdout, stderr } = await run("end-sessions", { LOGINS: "a" });
      expect([code, stdout]).to.deep.equal([1, ""]);
      expect(stderr).to.include("Dali is away");
    });
  });

  describe("to trust the standard library", () => {
    const KEY = Buffer.from(Array.from({ length: 300 }, (_, index) => index % 256));
    const storedKey = async () => {
      const { run, changes } = await cluster({ message: KEY.toString("base64") });
      await run("resume", { LIBRARY_KEY_SECRET: "key" });
      expect(changes.at(-1).labels).to.equal("app.kubernetes.io/component=eclccserver,!job-name");
      return changes.find(({ method }) => method === "PATCH").body.data;
    };

    it("store the image's key in a form that gpg reads, and restart the compiler", async function () {
      const input = atob((await storedKey()).public);
      const { error, stdout, stderr } = spawnSync("gpg", ["--no-options", "--dearmor"], { input });
      if (error) this.skip();
      expect([stdout, String(stderr)]).to.deep.equal([KEY, ""]);
    });

    it("leave the compiler alone if it has that key, or the image has none", async () => {
      for (const given of [{ message: KEY.toString("base64"), secret: await storedKey() }, {}]) {
        const { run, changes } = await cluster(given);
        expect((await run("resume", { LIBRARY_KEY_SECRET: "key" })).code).to.equal(0);
        expect(changes.map(({ name }) => name)).to.deep.equal(["pods", "task"]);
      }
    });

    it("give it the first number that the user's own keys leave free", async () => {
      const helm_values = { secrets: { codeVerify: { "gpg-public-key-1": "mine" } } };
      const { values } = await deployInProcess({ enable_code_security: true, helm_values });
      expect(values.secrets.codeVerify).to.deep.equal({
        "gpg-public-key-1": "mine",
        "gpg-public-key-2": "hpcc-library-key",
      });
    });
  });
});
