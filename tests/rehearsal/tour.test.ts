import { expect } from "chai";
import type { Rehearsal } from "../../rehearsal/rehearsal";
import { whatHpccDid } from "../../rehearsal/tour";

describe("the tour's last words", () => {
  const after = (...releases: string[]) => {
    const log = releases.map((name) => ({ action: "create", kind: "Release", name }));
    return whatHpccDid({ world: { log }, notices: new Set() } as Rehearsal, false);
  };

  it("say that HPCC's chart was installed only if the stack has it", () => {
    expect(after("aks-cert-manager")).to.equal("This stack has no HPCC.");
    expect(after("aks-cert-manager", "hpcc-release")).to.include("HPCC's own chart was installed");
  });
});

describe("a rehearsal that a test starts", () => {
  it("can pull a chart only from this machine", () => {
    expect(new URL(process.env.HPCC_CHART_REPOSITORY).hostname).to.equal("127.0.0.1");
  });
});
