import { expect } from "chai";
import { stringify } from "yaml";
import { plan } from "../../cli/commands/plan/command";
import { failureOf, REQUIRED, useScratch } from "./support/scratch";

describe("hpcc-aks plan with helm_values", () => {
  const scratch = useScratch();
  const run = async (settings: object) => {
    const entries = Object.entries({ ...REQUIRED, ...settings }).map(([key, value]) => [`hpcc-aks:${key}`, value]);
    scratch.write("Pulumi.dev.yaml", stringify({ config: Object.fromEntries(entries) }));
    return (await plan({ cwd: scratch.folder })).lines.join("\n");
  };
  const big = { prefix: "big", numWorkers: 9, maxJobs: 1, maxGraphs: 1, workerResources: { cpu: "3", memory: "4Gi" } };

  it("lists every Thor, and the nodes for them all", async () => {
    expect(await run({ helm_values: { thor: { big } } })).to.match(
      /Thor runs 2 x 2 and 1 x 9 workers.*0 to 11.*big: 1 job at once, 9 workers each, of 3 CPUs.*\$2\.24 an hour/s,
    );
  });

  it("refuses, or still counts and warns where the values rest on an encrypted setting", async () => {
    const helm_values = { thor: { big }, esp: { eclwatch: { auth: "none" } } };
    expect((await failureOf(run({ helm_values }))).message).to.include("helm_values.esp.eclwatch.auth");
    const text = await run({ helm_values, hpcc_user_ip_cidr_list: { secure: "v1:AAAA" } });
    expect(text).to.include("1 x 9 workers").and.include("helm_values.esp.eclwatch.auth");
  });
});
