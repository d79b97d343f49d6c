import { expect } from "chai";
import { expectNothingLeft, expectRunning } from "./expectations";
import { DESTROY, itWithChart, UP, useStack } from "./stack";

const PERSISTENT = { external_storage_desired: true };
const HOLDS_DATA = /(StorageAccount|BlobContainer|FileShare|ResourceGroup storage-group|ResourceGroup \S*-storage-)/;

describe("persistent storage", () => {
  const stack = useStack({}, (opened) => opened.up());
  const mounted = async () =>
    (await (await stack().rehearsal.kubernetes()).list("/api/v1/persistentvolumes")).map(
      ({ spec }) => spec.csi.volumeHandle,
    );
  const deletesOfData = () =>
    stack()
      .actionsSince(0)
      .filter((action) => /^(delete|removed)/.test(action) && HOLDS_DATA.test(action));

  const expectRefused = async (settings, key: string) => {
    stack().configure(settings);
    const start = stack().world.log.length;
    const output = await stack().fail(UP);
    expect(output)
      .to.match(new RegExp(`Nothing was changed.* deletes the (storage account|network) hpcc.*the edit of ${key}`, "s"))
      .and.not.match(/unprotect|config set confirm/);
    expect(stack().actionsSince(start)).to.deep.equal([]);
  };

  it("says that a default stack's data is not protected", async () => {
    expect(stack().transcript).to.include("HPCC's data is not protected");
    expect((await stack().outputs()).data_protected).to.equal(false);
  });

  it("refuses to replace an account in the update that turns it on", () =>
    expectRefused({ ...PERSISTENT, enable_premium_storage: true }, "enable_premium_storage"));

  it("turns on for a live stack by adding four locks, and changes no account", async () => {
    stack().configure(PERSISTENT);
    expect((await stack().up()).map((action) => action.split(" ", 2).join(" "))).to.deep.equal(
      Array(4).fill("create ManagementLockByScope"),
    );
    expect((await stack().outputs()).data_protected).to.equal(true);
  });

  const refusals = {
    "a plain destroy": { settings: PERSISTENT, command: ["destroy", "--yes"] },
    "external_storage_desired false": { settings: { external_storage_desired: false } },
    "removing that key": { settings: PERSISTENT, first: ["config", "rm", "external_storage_desired"] },
    "switching it off along with a new region": { settings: { aks_azure_region: "eastus2" } },
  };
  for (const [what, { settings, first, command = ["up", "--yes"] }] of Object.entries(refusals)) {
    it(`refuses ${what} before anything changes`, async () => {
      stack().configure(settings);
      if (first) await stack().succeed(first);
      const start = stack().world.log.length;
      expect(await stack().fail(command)).to.match(command[0] === "up" ? /Nothing was changed/ : /unprotect/);
      expect(stack().actionsSince(start)).to.deep.equal([]);
    });
  }

  const edits = { aks_azure_region: "eastus2", storage_data_accounts: 3, components: "vnet,aks" };
  for (const [key, value] of Object.entries(edits))
    it(`refuses a new ${key} with no preview`, () => expectRefused({ ...PERSISTENT, [key]: value }, key));

  it("keeps the data even when the preview is skipped", async () => {
    stack().configure({ enable_premium_storage: true });
    await stack().fail(UP);
    stack().configure(PERSISTENT);
    await stack().up();
    expect(deletesOfData()).to.deep.equal([]);
  });

  it("keeps its accounts and its URL across destroy --exclude-protected and up", async () => {
    const [before, old] = [await mounted(), await stack().outputs()];
    await stack().destroy("--exclude-protected");
    expect([...stack().azure.all("ManagedCluster"), ...stack().azure.all("PublicIPAddress")]).to.deep.equal([]);
    await expectRefused({ ...PERSISTENT, vnet_cidr: "10.9.0.0/21" }, "vnet_cidr");
    stack().configure({ ...PERSISTENT, hpcc_version: "9.14.100" });
    expect(await stack().fail(["preview"])).to.include("hpcc_version: HPCC 9.14.100 is a downgrade from 10.6.12");
    stack().configure(PERSISTENT);
    await stack().up();
    expect(await mounted())
      .to.deep.equal(before)
      .and.have.length(7);
    expect(deletesOfData()).to.deep.equal([]);
    const { eclwatch_url, admin_password } = await stack().outputs();
    expect(eclwatch_url).to.equal(old.eclwatch_url);
    expect(admin_password).to.be.a("string").and.not.equal(old.admin_password);
  });

  it("lets components leave hpcc out, and keeps the end of its host name meanwhile", async () => {
    stack().configure({ ...PERSISTENT, components: "vnet,storage,aks" });
    const steps = (await stack().preview()).map(({ op, name }) => `${op} ${name}`);
    expect(steps).to.include("delete hpcc-release").and.not.include("delete hpcc-suffix");
  });

  it("gives data_protected as true or false after an update of one target", async () => {
    stack().configure(PERSISTENT);
    await stack().up("--target", "**::hpcc-release");
    expect((await stack().outputs()).data_protected).to.equal(true);
  });

  itWithChart("runs every pod on them", async () => void (await expectRunning(stack())));

  it("says so after the state is unprotected, and still refuses a new name_prefix", async () => {
    await stack().succeed(["state", "unprotect", "--all", "--yes"]);
    expect((await stack().succeed(["preview"])).output).to.match(/not protected/);
    await expectRefused({ ...PERSISTENT, name_prefix: "other" }, "name_prefix");
  });

  it("turns off by the documented steps, which remove only the locks", async () => {
    stack().configure({ external_storage_desired: false });
    await stack().consent();
    expect((await stack().up()).filter((action) => !action.includes("ManagementLockByScope"))).to.deep.equal([]);
    expect(stack().azure.all("ManagementLockByScope")).to.deep.equal([]);
  });

  it("deletes the data by the documented steps", async () => {
    stack().configure(PERSISTENT);
    await stack().succeed(["state", "unprotect", "--all", "--yes"]);
    await stack().succeed(DESTROY);
    await expectNothingLeft(stack());
    expect(deletesOfData()).to.not.deep.equal([]);
  });
});
