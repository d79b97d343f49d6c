import { expect } from "chai";
import { apiAllowList, hpccAllowList, needsDeployerAddress } from "../../components/features/access/settings";
import { ownerTags } from "../../components/settings/general";
import { internalAddress } from "../../components/vnet/settings";
import { planOf, type Typed } from "./support";

const settingsOf = (typed: Typed) => planOf(typed).settings;
const DEPLOYER = "203.0.113.7";
const LISTS = {
  aks_admin_ip_cidr_map: { office: "20.0.0.0/24", me: DEPLOYER },
  hpcc_user_ip_cidr_list: "30.0.0.0/24",
  infrastructure_pipeline_allowed_ip_ranges: "40.0.0.0/24",
};

describe("values that follow from the settings", () => {
  it("lets administrators and pipelines reach the API, and not users", () => {
    expect(apiAllowList(settingsOf(LISTS), DEPLOYER)).to.deep.equal(["20.0.0.0/24", "203.0.113.7/32", "40.0.0.0/24"]);
  });

  it("lets administrators and users reach ECL Watch, and not pipelines", () => {
    expect(hpccAllowList(settingsOf(LISTS), DEPLOYER)).to.deep.equal(["20.0.0.0/24", "203.0.113.7/32", "30.0.0.0/24"]);
  });

  it("admits only the deployer by default", () => {
    expect(hpccAllowList(settingsOf({}), DEPLOYER)).to.deep.equal(["203.0.113.7/32"]);
  });

  it("keeps the API closed when ECL Watch is public", () => {
    const settings = settingsOf({ hpcc_user_ip_cidr_list: "0.0.0.0/0" });
    expect(hpccAllowList(settings, DEPLOYER)).to.deep.equal(["0.0.0.0/0"]);
    expect(apiAllowList(settings, DEPLOYER)).to.deep.equal(["203.0.113.7/32"]);
  });

  it("lists only users on an internal load balancer, at the top of the subnet", () => {
    const settings = settingsOf({ ...LISTS, hpcc_internal_load_balancer: true });
    expect(hpccAllowList(settings, DEPLOYER)).to.deep.equal(["30.0.0.0/24"]);
    expect(internalAddress(settings, "10.1.0.0/22")).to.equal("10.1.3.254");
  });

  it("looks up the deployer's address only when something public needs it", () => {
    const stacks = [
      {},
      { ...LISTS, detect_admin_ip: false },
      { components: "vnet,storage" },
      { cluster_private_cluster: true, hpcc_user_ip_cidr_list: "10.0.0.0/8" },
    ];
    expect(stacks.map((typed) => needsDeployerAddress(settingsOf(typed)))).to.deep.equal([true, false, false, false]);
  });

  it("lets an extra tag replace one of ours, whatever its case", () => {
    expect(ownerTags(settingsOf({ extra_tags: { Owner: "Data team" } }))).to.deep.equal({
      Owner: "Data team",
      owner_email: "jane.doe@example.com",
      owner_username: "jdoe",
      application: "hpcc",
    });
  });
});
