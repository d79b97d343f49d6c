import { expect } from "chai";
import { idOf } from "../../rehearsal/azure/catalog";
import { DNS_ZONE, THEIR_SUBNET } from "../settings";
import { Deployment, DEPLOYER, deployInProcess } from "./in-process";

const COLLEAGUE = "00000000-0000-4000-8000-0000000000c0";
const ELSEWHERE = "198.51.100.9";

const refusalOf = (run: Promise<Deployment>) =>
  run.then(
    () => "(accepted)",
    ({ message, deployment }) => {
      expect(
        deployment.resources.filter(({ kind }) => kind !== "Stack"),
        message,
      ).to.deep.equal([]);
      return message;
    },
  );
/** Another stack in the same subscription. */
const beside = ({ azure }: Deployment) => new Deployment(azure);

describe("an update that takes away someone's access", () => {
  async function colleaguesWarnings(settings) {
    const first = await deployInProcess(settings);
    const { world } = first.azure;
    world.directory[COLLEAGUE] = { type: "User", name: "sam@example.com" };
    world.deployer.objectId = COLLEAGUE;
    return (await deployInProcess(settings, first, { address: ELSEWHERE })).warnings;
  }

  it("names the last deployer's role and address when a colleague deploys", async () => {
    const refusal = await colleaguesWarnings({ cluster_outbound_type: "natGateway" }).catch(String);
    const [role, address, ...others] = refusal.match(/^ +- It .*/gm);
    expect(role).to.match(/administrator role away from jane.doe@example.com .*deployed last.* to cluster_admins/);
    expect(address).to.include(`${DEPLOYER}/32, the last deployer's address, out of the Kubernetes API and ECL Watch`);
    expect(address).to.include("aks_admin_ip_cidr_map");
    expect(others).to.deep.equal([]);
  });

  it("takes nothing from a team that follows the recipe", async () => {
    const team = {
      cluster_admins: ["jane.doe@example.com", COLLEAGUE],
      aks_admin_ip_cidr_map: { jane: `${DEPLOYER}/32`, sam: `${ELSEWHERE}/32` },
      detect_admin_ip: false,
    };
    expect(await colleaguesWarnings(team)).to.deep.equal([]);
  });

  it("names each person and range that leaves a setting, but no range that a wider one covers", async () => {
    const first = await deployInProcess({
      cluster_viewers: "Auditors",
      resource_owners: "Platform Admins",
      hpcc_user_ip_cidr_list: "192.0.2.0/28,198.51.100.0/25",
    });
    const { warnings } = await deployInProcess({ hpcc_user_ip_cidr_list: "198.51.100.0/24" }, first);
    expect(warnings).to.have.length(3);
    expect(warnings[0]).to.match(/reader role away from Auditors .* to cluster_viewers/);
    expect(warnings[1]).to.match(/Owner role .* from Platform Admins .* to resource_owners/);
    expect(warnings[2]).to.match(/192.0.2.0\/28 out of ECL Watch.* to hpcc_user_ip_cidr_list/);
  });
});

describe("a DNS record that exists already", () => {
  let first: Deployment;
  before(async () => (first = await deployInProcess(DNS_ZONE)));
  const seed = (zoneName: string, recordType: string, relativeRecordSetName: string) =>
    first.azure.seed(
      "RecordSet",
      idOf("RecordSet", { resourceGroupName: "dns", zoneName, recordType, relativeRecordSetName }),
    );

  it("is refused before any resource if another stack made it", async () => {
    expect(await refusalOf(deployInProcess(DNS_ZONE, beside(first)))).to.include(
      "a_record_name: The A record eclwatch.hpcc.example.com exists already",
    );
  });

  it("is no fault in the stack that made it", async () => {
    expect(await refusalOf(deployInProcess(DNS_ZONE, first))).to.equal("(accepted)");
  });

  it("is found for the query service, as a CNAME, and in a new zone", async () => {
    seed("hpcc.example.com", "CNAME", "eclwatch-queries");
    expect(await refusalOf(deployInProcess({ ...DNS_ZONE, aks_enable_roxie: true }, first))).to.include(
      "CNAME record eclwatch-queries.hpcc.example.com",
    );
    seed("new.example.com", "A", "eclwatch");
    expect(await refusalOf(deployInProcess({ ...DNS_ZONE, aks_dns_zone_name: "new.example.com" }, first))).to.include(
      "A record eclwatch.new.example.com",
    );
  });
});

describe("existing_storage that names another stack's accounts", () => {
  function second({ outputs }: Deployment) {
    const [dali_account, services_account, ...data_accounts] = outputs.storage_accounts;
    const resource_group = outputs.storage_resource_group_name;
    return {
      existing_storage: { resource_group, dali_account, services_account, data_accounts, dali_protocol: "smb" },
      name_prefix: "second",
      a_record_name: "second",
    };
  }

  it("is refused while that stack's cluster runs, and accepted once it is stopped", async () => {
    const first = await deployInProcess();
    expect(await refusalOf(deployInProcess(second(first), beside(first)))).to.match(
      /existing_storage: Dali's account hpccdali\w+ .* another AKS cluster is running .*hpcc-nodes-/,
    );
    first.azure.all("ManagedCluster")[0].computed.shown.powerState = { code: "Stopped" };
    expect((await deployInProcess(second(first), beside(first))).warnings).to.deep.equal([]);
  });

  it("keeps that stack from starting a Dali of its own afterwards", async () => {
    const first = await deployInProcess({ components: "vnet,storage" });
    const { outputs } = await deployInProcess(second(first), beside(first));
    // As `az storage account network-rule add` does: this tier runs no Command.
    for (const { computed } of first.azure.all("StorageAccount"))
      computed.admitted = { [outputs.private_subnet_id.toLowerCase()]: "" };
    expect(await refusalOf(deployInProcess({}, first))).to.match(/another AKS cluster is running .*second-nodes-/);
  });

  it("needs consent in a subnet that both stacks name", async () => {
    const shared = { cluster_subnet_id: THEIR_SUBNET };
    const first = await deployInProcess(shared);
    const refusal = await refusalOf(deployInProcess({ ...second(first), ...shared }, beside(first)));
    expect(refusal).to.match(/needs your consent.*the two Dalis corrupt the store/s);
  });
});
