import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect } from "chai";
import { create } from "tar";
import { plan } from "../../cli/commands/plan/command";
import { downloadChart, downloadedChart } from "../../components/machine/charts";
import { NEWEST_HPCC } from "../../components/chart/versions";
import { failureOf, REQUIRED, useScratch } from "../cli/support/scratch";

const SCHEMA = JSON.stringify({ properties: { global: { properties: { noRun: { type: "boolean" } } } } });

describe("the chart, for its schema", () => {
  const scratch = useScratch();
  let [server, repository, asked, body] = [];

  beforeEach(async () => {
    Object.assign(process.env, { HOME: scratch.folder, HELM_REPOSITORY_CACHE: scratch.folder });
    mkdirSync(join(scratch.folder, "hpcc"));
    scratch.write("hpcc/values.schema.json", SCHEMA);
    scratch.write("hpcc/values.yaml", "global: {}\n");
    create({ file: join(scratch.folder, "packed"), cwd: scratch.folder, gzip: true, sync: true }, ["hpcc"]);
    [asked, body] = [[], readFileSync(join(scratch.folder, "packed"))];
    server = createServer((request, response) => (asked.push(request.url), response.end(body))).listen(0, "127.0.0.1");
    await once(server, "listening");
    repository = `http://127.0.0.1:${server.address().port}`;
  });
  afterEach(() => server.close());

  it("is downloaded once, and then judges the values in `hpcc-aks plan`", async () => {
    const config = { ...REQUIRED, helm_values: { global: { noRun: 3 } } };
    scratch.write("Pulumi.dev.yaml", JSON.stringify({ config }));
    await plan({ cwd: scratch.folder });
    await downloadChart(NEWEST_HPCC, repository);
    await downloadChart(NEWEST_HPCC, repository);
    expect(asked).to.deep.equal([`/hpcc-${NEWEST_HPCC}.tgz`]);
    const { message } = await failureOf(plan({ cwd: scratch.folder }));
    expect(message).to.include("helm_values.global.noRun: The chart wants true or false");
  });

  it("is not kept if the answer is no chart", async () => {
    body = "<html>Sign in to the network</html>";
    await downloadChart(NEWEST_HPCC, repository);
    expect(downloadedChart(NEWEST_HPCC)).to.equal(undefined);
    expect(readdirSync(join(scratch.folder, ".cache", "hpcc-charts"))).to.deep.equal([]);
  });

  it("is not asked for if the variable says so", async () => {
    process.env.HPCC_AKS_SKIP_CHART_DOWNLOAD = "true";
    await downloadChart(NEWEST_HPCC, repository);
    expect(asked).to.deep.equal([]);
  });
});
