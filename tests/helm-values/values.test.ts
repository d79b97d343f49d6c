import { expect } from "chai";
import { devices } from "../../components/chart/planes";
import { helmValues } from "../../components/hpcc/values";
import { valuesFor } from "../chart/render";

const endpoints = { eclwatch: { name: "eclwatch", annotations: {} } };
const BARE = {
  version: "10.6.12",
  devices: devices(1),
  endpoints,
  allowedRanges: ["192.0.2.0/24"],
  login: { kind: "generated" },
};

describe("our Helm values", () => {
  it("take helm_values last: maps merge and a list says which entries exist", async () => {
    const helm_values = { global: { cost: { currencyCode: "EUR" } }, dfuserver: [{ name: "mine" }] };
    const { values } = await valuesFor("10.6.12", { helm_values });
    expect(values.global.cost).to.deep.equal({ currencyCode: "EUR", perCpu: 0.06225 });
    expect(values.dfuserver).to.deep.equal([{ name: "mine" }]);
  });

  it("keep a null that removes a key, and leave out those below a list", async () => {
    const dfuserver = [null, { name: "mine", maxJobs: null, resources: { cpu: null, memory: "1Gi" }, env: [null] }];
    const { values } = await valuesFor("10.6.12", { helm_values: { global: { cost: null }, dfuserver } });
    expect(values.global.cost).to.equal(null);
    expect(values.dfuserver).to.deep.equal([{ name: "mine", resources: { memory: "1Gi" }, env: [] }]);
  });

  it("keep Thor's jobs in its ECL agent's pod whoever switches on the chart's internal certificates", () => {
    const thors = [{ name: "thor", workers: 1, maxJobs: 1, worker: { milliCpu: 1000, memoryMiB: 1024 } }];
    const shares = (certificates) =>
      helmValues({ ...BARE, thors, values: { certificates } }).thor[0].eclAgentUseChildProcesses;
    const local = { enabled: false };
    expect(shares({})).to.equal(false);
    expect(shares({ enabled: true })).to.equal(true);
    expect(shares({ enabled: true, issuers: { local } })).to.equal(false);
    expect(shares({ enabled: true, issuers: { local, remote: { enabled: true } } })).to.equal(true);
  });

  it("are never made with an empty allow-list, which the chart reads as everyone", () => {
    expect(() => helmValues({ ...BARE, allowedRanges: [] })).to.throw("open to everyone");
  });
});
