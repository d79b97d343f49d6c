// Input that Pulumi's command line, or a habit, gives another shape than the user meant.
import { expect } from "chai";
import { planOf, refusalOf } from "./support";

describe("a name with dots, set with --path,", () => {
  it("is refused with that cause", () => {
    for (const typed of [
      { coredns_forward_zones: { corp: { example: { com: "10.0.0.4" } } } },
      { ecl_secrets: { db: { tls: { key: "x" } } } },
    ])
      expect(refusalOf(typed).message).to.include("--path splits a name at its dots");
  });
});

describe("a group's name with a comma", () => {
  const warningsOf = (groups) => planOf({ authn_entra: { groups } }).warnings.join("\n");

  it("gets the command that keeps it whole", () => {
    expect(warningsOf("Sales, EMEA")).to.include("--path 'authn_entra.groups[0]'");
    expect(warningsOf(["Sales, EMEA"])).to.not.include("groups[0]");
    expect(planOf({ authn_entra: { groups: ["Sales, EMEA"] } }).settings.authn_entra.groups).to.have.length(1);
  });
});

describe("a pod range that 0.1.0 took for small nodes", () => {
  it("is still taken, since another would rebuild the cluster", () => {
    const { warnings } = planOf({ aks_node_size: "Standard_D2ds_v6", pod_cidr: "10.244.0.0/20" });
    expect(warnings.join("\n")).to.match(/pod_cidr.*Lower aks_max_node_count/);
  });
});
