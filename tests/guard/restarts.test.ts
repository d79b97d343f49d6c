// tests/engine/edits/each-setting.slow.test.ts compares the same verdicts with the pods that the real chart renders.
import { expect } from "chai";
import { givesWay } from "../../components/guard/holding";
import { releaseHoldings } from "../../components/hpcc/holdings";
import { LDAP_SETTINGS } from "../features/ldap-sample";
import { planOf } from "../plan/support";

function restartsEngines(before: object, after: object) {
  const [deployed, plan] = [planOf(before), planOf(after)];
  const release = { version: deployed.chart.version, namespace: "hpcc", values: deployed.values.merged };
  const state = { find: (type: string) => (type === "HpccRelease/Release" ? [release] : []) };
  const engines = releaseHoldings(plan.settings, { ...plan, state } as never).find(({ name }) => name === "engines");
  return Object.values(engines.restsOn).some(givesWay);
}

describe("the guard knows that the engines", () => {
  const roxies = (roxie_clusters: object) => ({ roxie_clusters });

  it("restart when a Roxie is added, renamed or removed", () => {
    expect(restartsEngines({}, { aks_enable_roxie: true })).to.equal(true);
    expect(restartsEngines(roxies({ one: {} }), roxies({ two: {} }))).to.equal(true);
    expect(restartsEngines(roxies({ one: {}, two: {} }), roxies({ one: {} }))).to.equal(true);
  });

  it("restart when LDAP is turned on or off, since Dali mounts its Secret", () => {
    expect(restartsEngines({}, LDAP_SETTINGS)).to.equal(true);
    expect(restartsEngines(LDAP_SETTINGS, {})).to.equal(true);
  });

  it("go on running when a Roxie gets more channels or memory", () => {
    expect(restartsEngines(roxies({ one: {} }), roxies({ one: { channels: 2, memory_gib: 3 } }))).to.equal(false);
  });
});
