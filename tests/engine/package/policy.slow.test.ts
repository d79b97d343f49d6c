import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { parse } from "yaml";
import { Terminal } from "../../docs/terminal";
import { missedRows, SCORECARD } from "../../policy/scorecard";
import { namesAt } from "../../policy/support";
import { hasRehearsalTools } from "../../../rehearsal/tools";
import { PIPELINE } from "../../../rehearsal/world";
import { PROJECT_ROOT } from "../../../rehearsal/shared-data";
import { Stack, useStack } from "../stack";

const PACK = ["--policy-pack", join(PROJECT_ROOT, "policy")];

function settingsIn(file: string) {
  const { config } = parse(readFileSync(join(PROJECT_ROOT, file), "utf8"));
  return Object.fromEntries(Object.entries(config).map(([key, value]) => [key.split(":").pop(), value]));
}

/** The violations at a level, as `rule resource`. No rule may have given up over an unknown value. */
function reported(level: string, output: string): string[] {
  expect(output).to.include("hpcc-aks@v").and.not.include("can't run policy");
  const lines = output.matchAll(RegExp(`\\[${level}\\]\\s+(\\S+)\\s+\\(\\S+: (\\S+)\\)`, "g"));
  return [...new Set([...lines].map(([, rule, resource]) => `${rule} ${resource}`))];
}

const rulesOf = (violations: string[]) => [...new Set(violations.map((violation) => violation.split(" ")[0]))];

/** Runs the pull-request workflow's own script. */
async function previewForPullRequest({ rehearsal }: Stack) {
  const file = join(rehearsal.folder, "comment.md");
  const script = join(PROJECT_ROOT, ".github", "scripts", "preview.sh");
  const { code } = await rehearsal.run(script, ["dev", file]);
  return { code, comment: readFileSync(file, "utf8") };
}

describe("the policy pack, under the engine", () => {
  const stack = useStack();

  const UNMET = {
    development: "uptime-sla",
    production: "defender-for-containers",
    private: "control-plane-logs",
  };
  for (const [name, unmet] of Object.entries(UNMET)) {
    it(`passes the ${name} example on an empty stack`, async () => {
      stack().configure(settingsIn(`docs/examples/${name}.yaml`));
      const advice = rulesOf(reported("advisory", (await stack().succeed(["preview", ...PACK])).output));
      expect(advice).to.include(unmet);
      if (name === "production") expect(advice).to.not.include("control-plane-logs");
    });
  }

  it("fails a pull request that opens ECL Watch to the world with no login, and says so in the comment", async () => {
    stack().configure({ hpcc_user_ip_cidr_list: "0.0.0.0/0", authn_disabled: true });
    const { code, comment } = await previewForPullRequest(stack());
    expect(code).to.not.equal(0);
    expect(comment).to.include("The preview failed").and.include("Remove authn_disabled");
    expect(reported("mandatory", comment)).to.have.members([
      "hpcc-not-open hpcc-release",
      "hpcc-login-when-open hpcc-release",
    ]);
  });

  describe("with the sample deployed", () => {
    let transcript: string;
    before(async () => {
      stack().configure(settingsIn("Pulumi.dev.yaml"));
      transcript = (await stack().succeed(["up", "--yes", ...PACK])).output;
    });

    it("has passed it at preview, and again with every value known", () => {
      expect(transcript.match(/hpcc-aks@v/g)).to.have.length.of.at.least(2);
      expect(reported("mandatory", transcript)).to.deep.equal([]);
      expect(reported("advisory", transcript)).to.include("uptime-sla aks-cluster");
    });

    it("finds 30 of the scorecard's 31 rows met, and the key that SMB needs the one waiver", () => {
      const dali = stack().azure.all("FileShare")[0].body;
      expect(Object.keys(SCORECARD)).to.have.length(31);
      expect(missedRows(stack().azure)).to.deep.equal([`Storage.LocalAuth ${dali.accountName}`]);
      expect(dali.enabledProtocols).to.equal("SMB");
    });

    it("counts each pool once, although a refresh also lists it in the cluster", async () => {
      const config = join(stack().rehearsal.folder, "policy.json");
      writeFileSync(config, JSON.stringify({ "peak-vcpus": { ceiling: 4 } }));
      const { output } = await stack().succeed(["preview", "--refresh", ...PACK, "--policy-pack-config", config]);
      const pools = /can grow to \d+ vCPUs \((.*?)\)/.exec(output)[1].match(/[a-z]\w+/g);
      expect(pools).to.have.members(["system", "serv", "thor"]);
      expect(new Set(output.match(/Give node_pools\.\w+/g))).to.deep.equal(new Set(["Give node_pools.serv"]));
    });

    it("shows no change to a pull request's runner, which has another address and identity", async () => {
      stack().world.deployer = { objectId: PIPELINE, address: "198.51.100.99" };
      const { code, comment } = await previewForPullRequest(stack());
      expect(code, comment).to.equal(0);
      expect(comment).to.match(/The preview passed[^]*Resources:\s+\d+ unchanged/);
      // The workflow gives config.json. Only the calendar can make the default stack trip a rule then.
      expect(comment).to.not.match(/\[advisory\]\s+(?!supported-kubernetes)\S/);
      expect(comment).to.not.include("198.51.100.99").and.not.include(PIPELINE);
    });

    it("is deployed on a merge only once that locks nobody out, from any runner, whose address then goes", async () => {
      const deploy = `"${join(PROJECT_ROOT, ".github", "scripts", "deploy.sh")}" dev`;
      /** As the workflow's last step does. No list may then hold the runner's address. */
      const leave = async (address: string) => {
        await new Terminal(stack()).run("npx hpcc-aks allow-me --remove --stack dev");
        const lists = [stack().azure.all("ManagedCluster")[0].body.apiServerAccessProfile.authorizedIPRanges];
        for (const { spec } of await stack().objects("services")) lists.push(spec.loadBalancerSourceRanges ?? []);
        expect(lists.flat()).to.include("203.0.113.7/32").and.not.include(`${address}/32`);
      };
      const refusal = await new Terminal(stack()).run(`if ${deploy}; then exit 1; fi`);
      expect(refusal, refusal).to.match(/needs your consent.*administrator role.*shuts 203\.0\.113\.7/s);
      await leave(stack().world.deployer.address);
      expect((await stack().outputs()).deployer.address).to.equal("203.0.113.7");
      const team = { cluster_admins: ["jane.doe@example.com"], aks_admin_ip_cidr_map: { jane: "203.0.113.7" } };
      stack().configure({ ...settingsIn("Pulumi.dev.yaml"), ...team });
      for (const address of ["198.51.100.99", "198.51.100.100"]) {
        stack().world.deployer.address = address;
        await new Terminal(stack()).run(deploy);
        expect((await stack().outputs()).deployer.address).to.equal(address);
        await leave(address);
      }
    });
  });
});

describe("a careless program, on an empty stack", () => {
  let stack: Stack;
  let output: string;
  before(async function () {
    if (!hasRehearsalTools()) this.skip();
    const dafilesrv = [{ name: "rows", application: "stream", service: { servicePort: 7600, visibility: "global" } }];
    const settings = {
      external_storage_desired: true,
      cluster_outbound_type: "natGateway",
      helm_values: { dafilesrv },
      helm_values_unchecked: true,
    };
    stack = await Stack.open(settings, join(PROJECT_ROOT, "tests", "policy", "careless"));
    const config = join(stack.rehearsal.folder, "policy.json");
    const choices = {
      "allowed-regions": { regions: ["eastus"] },
      "owner-tags": { waivers: { "vnet-routes": "The network team tags it" } },
      "peak-vcpus": { ceiling: 16 },
      "uptime-sla": "disabled",
    };
    writeFileSync(config, JSON.stringify(choices));
    output = await stack.fail(["preview", ...PACK, "--policy-pack-config", config]);
  });
  after(() => stack?.close());

  it("is blocked at preview by every mandatory rule, each for its own fault", () => {
    const blocked = reported("mandatory", output);
    expect(blocked).to.have.members([
      "allowed-regions aks-group",
      "api-server-not-open aks-cluster",
      "hpcc-login-when-open hpcc-release",
      "hpcc-not-open hpcc-release",
      "local-accounts-off aks-cluster",
      "no-subscription-grants aks-network-grant",
      "owner-tags vnet-group",
      ...["dali", "data-1", "data-2", "services"].map((account) => `persistent-storage-protected storage-${account}`),
      "pinned-chart-version hpcc-release",
      "service-not-open dashboard",
      "storage-closed storage-dali",
      "storage-private storage-services",
      "storage-tls storage-dali",
    ]);
    expect(rulesOf(blocked)).to.have.members(namesAt("mandatory"));
  });

  it("is judged by the waivers, options and levels in --policy-pack-config", () => {
    expect(reported("mandatory", output)).to.not.include("owner-tags vnet-routes");
    expect(output).to.include("over the ceiling of 16").and.not.include("uptime-sla");
  });
});
