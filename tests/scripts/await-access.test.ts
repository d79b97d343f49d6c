import { expect } from "chai";
import { useLoopback } from "./support";

describe("the script that waits for access to the cluster", () => {
  const loopback = useLoopback();
  const gate = (CONNECTION, env = {}) => loopback.run("await-access", "wait", { CONNECTION, DEPLOYER: "jane", ...env });
  const IMPATIENT = { HPCC_AKS_ACCESS_TIMEOUT: "0.001" };

  it("goes on until three dry runs at once are allowed", async () => {
    const api = await loopback.api(() => (api.requests.length === 3 ? [403, {}] : {}));
    expect((await gate(api.connection())).code).to.equal(0);
    expect(api.requests.map(({ query }) => query.get("dryRun"))).to.deep.equal(Array(6).fill("All"));
  });

  it("blames the grant when the API refuses", async () => {
    const api = await loopback.api(() => [403, { message: "no role" }]);
    const { code, stderr } = await gate(api.connection(), IMPATIENT);
    expect(code).to.equal(1);
    expect(stderr).to.match(/answered 403: no role.*still refuses the deployer \(jane\)/);
  });

  it("blames the allow-list, or the private network, when the API does not answer", async () => {
    const connection = { cluster: { server: `https://127.0.0.1:${await loopback.deadPort()}` }, user: {} };
    const open = await gate(connection, { ...IMPATIENT, ALLOWED_RANGES: "203.0.113.7/32" });
    expect(open.stderr).to.match(
      /authorized IP ranges are 203\.0\.113\.7\/32.*aks_admin_ip_cidr_map.*api\.allowedRanges/,
    );
    expect((await gate(connection, IMPATIENT)).stderr).to.include("It is private");
  });

  it("does not wait after a failed sign-in", async () => {
    const { command } = loopback.program("kubelogin", "exit 1");
    const { stderr } = await gate({ cluster: { server: "https://127.0.0.1" }, user: { exec: { command } } });
    expect(stderr)
      .to.match(/kubelogin could not sign in[^]*kubelogin_mode.*kubeloginMode/)
      .and.not.match(/^\s+at /m);
  });

  it("shows where a bug of its own is", async () => {
    expect((await gate({})).stderr).to.match(/^TypeError.*\n\s+at createSender /);
  });
});
