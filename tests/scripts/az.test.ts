import { expect } from "chai";
import { useLoopback } from "./support";

const refusal = (code: string) => `echo 'ERROR: (${code}) No.' >&2; exit 1`;

describe("the script that edits a storage account's firewall", () => {
  const loopback = useLoopback();
  async function run(step: string, shell = "", env = {}) {
    const { PATH, calls } = loopback.program("az", shell);
    const names = {
      ACCOUNT: "old",
      GROUP: "my $group; (1)",
      SUBSCRIPTION: "s",
      SUBNET: "/a/subnet",
      EXCLUSIVE: "true",
    };
    return { ...(await loopback.run("storage-firewall", step, { PATH, ...names, ...env })), calls: calls() };
  }

  for (const step of ["add", "remove"]) {
    it(`passes each value to az as it is, to ${step} the rule`, async () => {
      expect((await run(step)).calls.map((args) => args.join("|"))).to.deep.equal([
        `storage|account|network-rule|${step}|--account-name|old|--resource-group|my $group; (1)|--subscription|s|--subnet|/a/subnet|--output|json`,
      ]);
    });

    it(`fails if az may not ${step} it`, async () => {
      const { code, stderr } = await run(step, refusal("AuthorizationFailed"));
      expect(code).to.equal(1);
      expect(stderr).to.include("AuthorizationFailed");
    });
  }

  it("adds the rule again at an update, unless an earlier release stored the step", async () => {
    expect(await run("keep")).to.deep.include({ code: 0, calls: [] });
    expect((await run("add 1798000000000")).calls[0]).to.include("add");
  });

  for (const [subnet, verbs] of [
    ["/A/Subnet", ["list"]],
    ["/a/subnet2", ["list", "remove"]],
  ] as const)
    it(`${verbs.length > 1 ? "removes" : "leaves"} a shared subnet's rule while a cluster is in ${subnet}`, async () => {
      const clusters = `echo '[{"agentPoolProfiles": [{"vnetSubnetId": "${subnet}"}]}]'`;
      const { calls } = await run("remove", clusters, { EXCLUSIVE: "false" });
      expect(calls.map((args) => args[args.findIndex((arg) => arg.startsWith("--")) - 1])).to.deep.equal(verbs);
    });

  it("lets a teardown go on if the account is gone, or if it is told to skip", async () => {
    expect((await run("remove", refusal("ResourceNotFound"))).code).to.equal(0);
    expect(await run("remove", "", { HPCC_AKS_SKIP_CLEANUP: "true" })).to.deep.include({ code: 0, calls: [] });
    expect((await run("add", refusal("ResourceNotFound"))).code).to.equal(1);
  });
});

describe("the script that deletes the published login", () => {
  const loopback = useLoopback();

  it("asks az, and lets a teardown go on if that refuses", async () => {
    const { PATH, calls } = loopback.program("az", refusal("Forbidden"));
    expect((await loopback.run("delete-vault-secret", "delete", { PATH, VAULT: "v", SECRET: "s" })).code).to.equal(0);
    expect(calls()[0].join(" ")).to.equal("keyvault secret delete --vault-name v --name s --output json");
  });
});
