import { compareSync } from "bcryptjs";
import { expect } from "chai";
import { PIPELINE } from "../../../rehearsal/world";
import { THEIRS } from "../../settings";
import { destructive, expectNothingLeft, expectRunning, secretText } from "../expectations";
import { itWithChart, UP, useStack } from "../stack";

describe("edits to a live cluster", () => {
  let settings: object = { hpcc_version: "9.14.100", key_vault_id: `${THEIRS}/Microsoft.KeyVault/vaults/team` };
  const stack = useStack(settings, (opened) => opened.up());
  const change = (more) => stack().configure((settings = { ...settings, ...more }));
  const cluster = () => stack().azure.all("ManagedCluster")[0];
  const deletes = (actions) => actions.filter((action) => action.startsWith("delete"));
  const pools = () => stack().azure.poolsOf(cluster());

  it("changes tags, allow-lists, workers, sizes, HPCC's version and the administrator, and replaces nothing", async () => {
    change({
      extra_tags: { team: "data" },
      aks_admin_name: "Joan Doe",
      aks_admin_ip_cidr_map: { office: "198.51.100.0/24" },
      hpcc_user_ip_cidr_list: "192.0.2.128/25",
      thor_num_workers: 4,
      storage_data_gb: 500,
      storage_lz_gb: 5,
      hpcc_version: "10.6.12",
    });
    expect(destructive(await stack().preview())).to.deep.equal([]);
    expect(deletes(await stack().up())).to.deep.equal([]);
    expect(stack().azure.all("Subnet")).to.have.length(2);
    const volumes = await (await stack().rehearsal.kubernetes()).list("/api/v1/persistentvolumes");
    expect(volumes.map(({ spec, status }) => `${spec.capacity.storage} ${status.phase}`)).to.include.members([
      "500Gi Bound",
      "5Gi Bound",
    ]);
  });

  it("shows no change on up --refresh after the autoscaler has added nodes", async () => {
    for (const { name } of pools()) cluster().computed.counts[name] += 1;
    expect(await stack().up("--refresh")).to.deep.equal([]);
    expect(await stack().preview()).to.deep.equal([]);
  });

  it("replaces only the Thor pool for a new Thor size, the new one first", async () => {
    change({ node_pools: { thor: { role: "thor", vm_size: "Standard_E8ds_v5" } } });
    const onPools = (await stack().up()).filter((action) => /^(create|delete) /.test(action));
    expect(onPools.map((action) => action.slice(0, -4))).to.deep.equal([
      "create AgentPool aks-pool-thor",
      "delete AgentPool aks-pool-thor",
    ]);
  });

  it("edits the system pool after that refresh, and resends no pool that has gone", async () => {
    change({ system_node_pool_auto_scaling_max_nodes: 7 });
    await stack().up();
    expect(pools().find(({ name }) => name === "system")).to.include({ maxCount: 7, count: 3 });
  });

  it("sends the autoscaler's count, not a stale one, when it edits a pool", async () => {
    const thor = () =>
      stack()
        .azure.all("AgentPool")
        .find(({ body }) => body.agentPoolName.startsWith("thor")).body;
    cluster().computed.counts[thor().agentPoolName] = 2;
    change({ thor_num_workers: 8 });
    await stack().up();
    expect(thor()).to.include({ count: 2, maxCount: 4 });
  });

  it("adds Roxie and more pools one operation at a time", async () => {
    change({ aks_enable_roxie: true, aks_4nodepools: true });
    expect(deletes(await stack().up())).to.deep.equal([]);
    expect(pools().map(({ nodeLabels }) => nodeLabels["hpcc-role"])).to.have.members([
      "system",
      "services",
      "spray",
      "roxie",
      "thor",
    ]);
  });

  it("removes Roxie, and its address only once the load balancer has let go", async () => {
    change({ aks_enable_roxie: false, aks_node_size: "Standard_D8ds_v6" });
    stack().world.addressReleaseMs = 9000;
    const gone = deletes(await stack().up()).map((action) => action.split(" ")[1]);
    stack().world.addressReleaseMs = 0;
    expect(gone.sort()).to.deep.equal(["AgentPool", "AgentPool", "AgentPool", "Command", "PublicIPAddress"]);
  });

  it("makes a new password for credentials_version, ends the old sessions, and touches nothing else", async () => {
    const { admin_password: old } = await stack().outputs();
    change({ credentials_version: "2" });
    expect((await stack().up()).filter((action) => !action.startsWith("stopped"))).to.have.members([
      "create RandomPassword hpcc-password",
      "update Secret hpcc-login",
      "update Deployment hpcc-published-login",
      "update Command hpcc-sessions",
      "delete RandomPassword hpcc-password",
    ]);
    const { admin_password: password } = await stack().outputs();
    expect(password).to.not.equal(old);
    expect(
      compareSync(password, (await secretText(stack(), "hpcc-htpasswd", "htpasswd")).trim().split(":")[1]),
    ).to.equal(true);
    expect(JSON.parse(stack().azure.all("Secret")[0].body.properties.value)).to.deep.equal({
      username: "jdoe",
      password,
    });
    expect(stack().transcript).to.not.include(password);
  });

  it("keeps a pull request's runner out of the diff", async () => {
    const { deployer } = await stack().outputs();
    stack().world.deployer = { objectId: PIPELINE, address: "192.0.2.77" };
    expect(await stack().preview([], { HPCC_AKS_PREVIEW_AS: JSON.stringify(deployer) })).to.deep.equal([]);
  });

  it("says how to get back in when the deployer's address is not listed", async () => {
    change({ detect_admin_ip: false });
    await stack().consent();
    const output = await stack().fail(UP, { HPCC_AKS_ACCESS_TIMEOUT: "1" });
    expect(output).to.include(
      "Its authorized IP ranges are 198.51.100.0/24. Add this machine's public address, or its proxy's, to the setting aks_admin_ip_cidr_map",
    );
  });

  it("lets a pipeline at a new address deploy, by detecting it", async () => {
    change({ detect_admin_ip: true, debug: true });
    expect(await stack().up()).to.include("update Release hpcc-release");
    expect(cluster().body.apiServerAccessProfile.authorizedIPRanges).to.deep.equal([
      "192.0.2.77/32",
      "198.51.100.0/24",
    ]);
    expect(
      stack()
        .azure.all("RoleAssignment")
        .find(({ body }) => body.principalId === PIPELINE).body.principalType,
    ).to.equal("ServicePrincipal");
  });

  it("rebuilds the network and cluster for a new vnet_cidr, Dali stopped first and the accounts kept", async () => {
    change({ vnet_cidr: "10.8.0.0/20", aks_4nodepools: false });
    await stack().consent();
    const actions = await stack().up();
    expect(deletes(actions).filter((action) => /Account|Container|Share/.test(action))).to.deep.equal([]);
    expect(actions.indexOf("delete Command hpcc-shutdown")).to.be.within(
      0,
      actions.indexOf("delete ManagedCluster aks-cluster"),
    );
  });

  it("rebuilds the cluster alone for a new service_cidr, and all that was in it", async () => {
    expect(await stack().up()).to.deep.equal([]);
    change({ service_cidr: "10.3.0.0/16" });
    await stack().consent();
    const actions = await stack().up();
    expect(actions.filter((action) => action.startsWith("create AgentPool"))).to.have.length(2);
    expect(actions).to.include.members([
      "create Release aks-cert-manager",
      "create Secret hpcc-login",
      "create Release hpcc-release",
    ]);
  });

  it("moves to another region, each part taken down before what it stands on", async () => {
    change({ aks_azure_region: "eastus2" });
    await stack().consent();
    await stack().up();
    expect(
      stack()
        .azure.all("StorageAccount")
        .map(({ body }) => body.location),
    ).to.deep.equal(Array(4).fill("eastus2"));
  });

  itWithChart("still runs every pod", async () => void (await expectRunning(stack())));

  it("destroys everything, the published login too", async () => {
    await stack().destroy();
    await expectNothingLeft(stack());
  });
});
