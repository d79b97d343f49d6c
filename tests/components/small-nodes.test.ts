import { expect } from "chai";
import { faultsOf, planOf } from "../plan/support";
import { deployInProcess } from "./in-process";

const SMALL_NODES = { aks_node_size: "DS2_v2", aks_logging_monitoring_enabled: true, network_policy: "azure" };
const FEW_NODES = { aks_node_size: "D2ds_v6", aks_max_node_count: 2, thor_max_jobs: 1, enable_internal_tls: true };

describe("nodes with no room for Dali's full coalescer", () => {
  it("are accepted with a warning that gives the remedy", () => {
    expect(planOf(SMALL_NODES).warnings.join("\n")).to.match(/aks_node_size leaves Dali's coalescer half.*larger size/);
    expect(planOf(FEW_NODES).warnings.join("\n")).to.match(/aks_max_node_count leaves Dali's coalescer.*Raise it to 3/);
  });

  it("get the smaller one from Helm", async () => {
    const { values } = await deployInProcess(FEW_NODES);
    expect(values.dali[0].services.coalescer.resources.memory).to.equal("1024Mi");
  });

  it("are refused if the smaller one does not help", () => {
    expect(faultsOf({ ...FEW_NODES, thor_max_jobs: 2 }).map(({ key }) => key)).to.deep.equal(["aks_max_node_count"]);
  });
});
