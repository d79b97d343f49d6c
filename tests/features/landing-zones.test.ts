import { readFileSync } from "node:fs";
import { expect } from "chai";
import { checkExistingZones } from "../../components/features/landing-zones/azure-checks";
import { existingZones, newZones } from "../../components/features/landing-zones/plan";
import { stackState } from "../../components/state/stack-state";
import { formatDiagnostic } from "../../components/util/diagnostics";
import { nodeSubnetId } from "../../components/vnet/deployed";
import { recordOf, RELEASES } from "../releases/records";
import { THEIR_LAKE, THEIR_SHARE, THEIR_SUBNET, THEIRS } from "../settings";
import { byLevel, faultsOf, planOf } from "../plan/support";

const refusal = (typed) => faultsOf(typed).map(formatDiagnostic).join("\n");

describe("landing_zones", () => {
  it("reads a bare name as a new share, and an existing store as read-only", () => {
    const landing_zones = `Drop:\nfeed:\n  existing: ${THEIR_SHARE.replace("/shares/", "/fileshares/")}/`;
    const { settings } = planOf({ landing_zones });
    expect(newZones(settings)).to.deep.equal([{ name: "drop", sizeGb: 1024 }]);
    expect(existingZones(settings)[0]).to.include({ name: "feed", id: THEIR_SHARE, readOnly: true });
  });

  const kept = { resource_group: "platform", dali_account: "dali", services_account: "svc", data_accounts: "one" };
  const daliShare = `${THEIRS}/Microsoft.Storage/storageAccounts/dali/fileServices/default/shares/dali`;
  const REFUSED: [object, string][] = [
    [{ landing_zones: { data: {} } }, "HPCC keeps this name"],
    [{ landing_zones: { in: {} } }, "3 to 24"],
    [{ landing_zones: { null: {} } }, "landing_zones.null"],
    [{ landing_zones: { feed: { existing: THEIR_SHARE, size_gb: 5 } } }, "never changed"],
    [{ landing_zones: { feed: { existing: "" } } }, "existing is empty"],
    [{ landing_zones: { feed: { read_only: true } } }, "is for an existing"],
    [{ landing_zones: { feed: { existing: "https://lake.blob.core.windows.net/raw" } } }, "the resource id of"],
    [{ landing_zones: { feed: { existing: daliShare } }, existing_storage: kept }, "HPCC's own planes"],
    [{ landing_zone_ip_cidr_list: "10.0.0.0/8" }, "only public addresses"],
    [{ landing_zone_ip_cidr_list: "0.0.0.0/0" }, "open it to everyone"],
    [
      { landing_zones: { feed: {} }, helm_values: { storage: { planes: { feed: null } } } },
      "leaves out or disables feed",
    ],
  ];
  for (const [typed, cause] of REFUSED)
    it(`is refused with "${cause}"`, () => expect(refusal(typed)).to.include(cause));

  it("warns of users with no address, and of either with no new share", () => {
    const warnings = (typed) => planOf({ landing_zone_users: "Loaders", ...typed }).warnings.join();
    expect(warnings({})).to.include("landing_zone_users has no effect");
    expect(warnings({ landing_zones: { inbox: {} } })).to.include("only with both");
    expect(warnings({ landing_zones: { inbox: {} }, landing_zone_ip_cidr_list: "198.51.100.7" })).to.equal("");
  });
});

describe("an existing landing zone", () => {
  const judge = async (properties, networkRuleSet?, enabledProtocols?) => {
    const { settings } = planOf({ cluster_subnet_id: THEIR_SUBNET, landing_zones: { lake: { existing: THEIR_LAKE } } });
    const azure = {
      subscription: async () => THEIR_LAKE.split("/")[2],
      get: async (kind) => (kind === "account" ? { ...properties, networkRuleSet } : { enabledProtocols }),
    };
    const { faults, warnings } = byLevel(await checkExistingZones(settings, { azure, state: stackState([]) }));
    return [faults.join(), warnings.join()];
  };
  const closed = (state?: string) => ({
    defaultAction: "Deny",
    virtualNetworkRules: [{ virtualNetworkResourceId: THEIR_SUBNET.toUpperCase(), state }],
  });

  it("is accepted where the account is open, or admits the subnet", async () => {
    expect([await judge({}), await judge({}, closed())].flat().join("")).to.equal("");
    expect(
      (await judge({ enableHttpsTrafficOnly: false, allowSharedKeyAccess: false }, closed(), "NFS")).join(""),
    ).to.equal("");
  });

  it("is refused where it would not mount", async () => {
    expect((await judge({}, closed("NetworkSourceDeleted")))[0]).to.include("network-rule add");
    expect((await judge({ publicNetworkAccess: "Disabled" }, closed()))[0])
      .to.include("selected networks")
      .and.not.include("network-rule");
    expect((await judge({ allowSharedKeyAccess: false }))[0]).to.include("shared key access disabled");
    expect((await judge({ enableHttpsTrafficOnly: false }, { defaultAction: "Allow" }, "NFS"))[0]).to.include(
      "no virtual network rule",
    );
  });

  it("is doubted as an NFS share with secure transfer on, which a switch that cannot be read may override", async () => {
    const [fault, warning] = await judge({}, closed(), "NFS");
    expect([fault, /encryption in transit for NFS.*secure transfer/.test(warning)]).to.deep.equal(["", true]);
  });

  it("is doubted behind a firewall in another region, which a plain service endpoint may not reach", async () => {
    expect((await judge({ location: "westeurope" }, closed()))[1]).to.include("Microsoft.Storage.Global");
    expect(
      [await judge({ location: "westeurope" }), await judge({ location: "eastus" }, closed())].flat().join(""),
    ).to.equal("");
  });

  it("is only doubted where a private endpoint may reach it", async () => {
    const [fault, doubt] = await judge({ publicNetworkAccess: "Disabled", privateEndpointConnections: [{}] });
    expect([fault, /private endpoint/.test(doubt)]).to.deep.equal(["", true]);
  });
});

describe("the nodes' subnet, which an existing zone's firewall must admit", () => {
  for (const release of RELEASES)
    it(`is found in a stack of release ${release}, unless the update replaces it`, async () => {
      const { resources } = JSON.parse(readFileSync(recordOf(release, "stacks", "default.json"), "utf8")).state
        .deployment;
      const id = resources[0].outputs.private_subnet_id;
      const azure = { subscription: async () => id.split("/")[2], get: async () => undefined };
      const found = (typed) => nodeSubnetId(planOf(typed).settings, stackState(resources), azure);
      expect([await found({}), await found({ vnet_cidr: "10.2.0.0/21" })]).to.deep.equal([id, undefined]);
    });
});
