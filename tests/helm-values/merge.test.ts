import { expect } from "chai";
import { PLACEHOLDERS } from "../../components/chart/endpoints";
import { DEPLOYER, deployInProcess, SUFFIX } from "../components/in-process";
import { EVERYTHING } from "../chart/scenarios";
import { plannedFor as planned } from "./planned";

const names = (list) => list.map(({ name }) => name);
const ROXIE = { aks_enable_roxie: true };

describe("helm_values over our values", () => {
  it("merges a listed entry over ours of the same name, at any depth", () => {
    const roxie = [{ name: "roxie", replicas: 3, services: [{ name: "roxie", numThreads: 5 }] }];
    const { ours, merged } = planned({ roxie }, ROXIE);
    const services = [{ ...ours.roxie[0].services[0], numThreads: 5 }];
    expect(merged.roxie).to.deep.equal([{ ...ours.roxie[0], replicas: 3, services }]);
  });

  it("lets a list say which entries exist, and a null in an entry remove our key", () => {
    const { merged } = planned({
      dfuserver: [{ name: "mine" }],
      eclscheduler: [{ name: "eclscheduler", resources: null }],
    });
    expect(merged.dfuserver).to.deep.equal([{ name: "mine" }]);
    expect(merged.eclscheduler).to.deep.equal([{ name: "eclscheduler" }]);
  });

  it("edits, adds and removes entries through a map, and leaves the others alone", () => {
    const eclagent = { second: { prefix: "second" }, hthor: { maxActive: 1 } };
    const { ours, merged } = planned({ eclagent, dfuserver: { dfuserver: null }, esp: {} });
    expect(merged.eclagent).to.deep.equal([
      { ...ours.eclagent[0], maxActive: 1 },
      { name: "second", prefix: "second" },
    ]);
    expect(merged.dfuserver).to.deep.equal([]);
    expect(merged.esp).to.deep.equal(ours.esp);
  });

  it("makes a list of a map where the chart has named entries and we have none", () => {
    const env = { TZ: { value: "UTC" } };
    const { merged } = planned({ global: { env }, thor: { thor: { env } }, sasha: { "wu-archiver": { limit: 5 } } });
    for (const list of [merged.global.env, merged.thor[0].env])
      expect(list).to.deep.equal([{ name: "TZ", value: "UTC" }]);
    expect(merged.sasha).to.deep.equal({ "wu-archiver": { limit: 5 } });
  });

  it("takes eclwatch and eclqueries for our services, in a list, a map and a placement", () => {
    const placement = { schedulerName: "mine" };
    const list = [{ name: "eclwatch", replicas: 2 }, { name: "eclservices" }, { name: "eclqueries", replicas: 2 }];
    for (const esp of [list, { eclwatch: { replicas: 2 }, eclqueries: { replicas: 2 } }]) {
      const { ours, merged } = planned(
        { esp, placements: { eclwatch: { placement } } },
        { ...ROXIE, a_record_name: "watch" },
      );
      expect(names(merged.esp)).to.deep.equal(["watch-xxxxxx", "eclservices", "watch-queries-xxxxxx"]);
      expect(merged.esp).to.deep.equal([{ ...ours.esp[0], replicas: 2 }, ours.esp[1], { ...ours.esp[2], replicas: 2 }]);
      expect(merged.placements).to.deep.equal([...ours.placements, { pods: ["watch-xxxxxx"], placement }]);
    }
  });

  it("keeps our six planes restated with one more, as release 0.1.0 needed them", () => {
    const { ours } = planned({});
    const planes = [...ours.storage.planes, { name: "extra", category: "data", prefix: "/var/lib/extra", pvc: "mine" }];
    expect(planned({ storage: { planes } }).merged).to.deep.equal({ ...ours, storage: { planes } });
  });

  it("keeps all our values restated from a deployed stack, with its suffix", async () => {
    const typed = { ...ROXIE, detect_admin_ip: false, aks_admin_ip_cidr_map: { office: "198.51.100.0/24" } };
    const { values } = await deployInProcess(typed);
    const helm_values = JSON.parse(JSON.stringify(values));
    expect((await deployInProcess({ ...typed, helm_values })).values).to.deep.equal(values);
    const { ours, merged } = planned(helm_values, typed);
    expect(merged.esp).to.deep.equal(ours.esp);
  });
});

describe("the planned values", () => {
  const helm_values = {
    esp: { eclwatch: { replicas: 2 } },
    thor: { thor: { numWorkers: 1 } },
    placements: { eclwatch: { placement: { schedulerName: "mine" } } },
  };
  const cases = {
    "a public address": { ...ROXIE, helm_values, storage_data_accounts: 3, a_record_name: "a-rather-long-name-for-it" },
    "a private address": { ...ROXIE, hpcc_internal_load_balancer: true, hpcc_user_ip_cidr_list: "10.0.0.0/8" },
    "every feature": EVERYTHING,
  };
  for (const [what, typed] of Object.entries(cases)) {
    it(`are what the release gets with ${what}, but for the placeholders`, async () => {
      const deployment = await deployInProcess(typed);
      const filled = JSON.stringify(planned(undefined, typed).merged)
        .replaceAll(PLACEHOLDERS.suffix, SUFFIX)
        .replaceAll(PLACEHOLDERS.deployerAddress, DEPLOYER)
        .replaceAll(PLACEHOLDERS.nodeResourceGroup, deployment.find("hpcc-eclwatch-address")?.inputs.resourceGroupName);
      const sorted = (values) => (values.global.visibilities.users.loadBalancerSourceRanges.sort(), values);
      expect(sorted(JSON.parse(filled))).to.deep.equal(sorted(deployment.values));
    });
  }
});
