import { expect } from "chai";
import { THEIR_LAKE, THEIR_SHARE } from "../settings";
import { destructive, expectNoneExposed, expectRunning, secretText } from "./expectations";
import { itWithChart, UP, useStack } from "./stack";

const EXISTING = { feed: { existing: THEIR_SHARE }, lake: { existing: THEIR_LAKE } };
const SETTINGS = {
  external_storage_desired: true,
  landing_zones: { inbox: {}, ...EXISTING },
  landing_zone_users: "Loaders",
  landing_zone_ip_cidr_list: "198.51.100.7",
  ecl_secrets: { billing: { token: "billing-token-1234", old: "dropped later" } },
  ecl_git_username: "builder",
  ecl_git_token: "git-token-5678",
};

describe("landing zones and ECL's secrets, added to a live stack that keeps its data", () => {
  const stack = useStack({ external_storage_desired: true }, (made) => made.up());
  const inbox = () =>
    stack()
      .azure.all("StorageAccount")
      .find(({ id }) => id.includes("-zones-"));
  const theirs = () =>
    JSON.stringify(Object.values(stack().world.resources).filter(({ id }) => id.includes("/platform/")));
  const zoneVolumes = async () =>
    (await (await stack().rehearsal.kubernetes()).list("/api/v1/persistentvolumes")).filter(({ metadata }) =>
      metadata.name.includes("-mount-"),
    );
  let before: string;

  it("replaces nothing, and does not stop Dali", async () => {
    const { ecl_secrets: secrets, ecl_git_token: token, ...plain } = SETTINGS;
    stack().configure(plain);
    await stack().succeed(["config", "set", "--secret", "ecl_git_token", token]);
    for (const [key, value] of Object.entries(secrets.billing))
      await stack().succeed(["config", "set", "--secret", "--path", `ecl_secrets.billing.${key}`, value]);
    expect(destructive(await stack().preview())).to.deep.equal([]);
    before = theirs();
    expect(await stack().up()).to.not.include("stopped Pod mydali-0");
    const { landing_zone_urls: urls, data_protected } = await stack().outputs();
    expect(data_protected).to.equal(true);
    expect(urls).to.deep.equal({
      inbox: `https://${inbox().body.accountName}.file.core.windows.net/inbox`,
      feed: "https://files.file.core.windows.net/feed",
      lake: "https://lake.blob.core.windows.net/raw",
    });
  });

  itWithChart("mounts them all", async () => void (await expectRunning(stack())));

  it("opens the new share to its users and their addresses, and nothing else", () => {
    const { azure, world } = stack();
    const [loaders] = Object.entries(world.directory).find(([, { name }]) => name === "Loaders");
    const [{ body: grant }, ...more] = azure.all("RoleAssignment").filter(({ body }) => body.principalId === loaders);
    expect(more).to.deep.equal([]);
    expect(azure.all("StorageAccount").filter(({ id }) => id.startsWith(`${grant.scope}/`))).to.deep.equal([inbox()]);
    const admitting = Object.values(world.resources).filter(({ body }) =>
      JSON.stringify(body).includes("198.51.100.7"),
    );
    expect(admitting).to.deep.equal([inbox()]);
  });

  it("keeps the keys of other people's accounts out of HPCC's namespace, and every secret out of the state", async () => {
    const key = stack()
      .azure.all("StorageAccount")
      .find(({ id }) => id.endsWith("/lake")).computed.key;
    expect(JSON.stringify(await stack().objects("secrets"))).to.not.include(btoa(key));
    expect(await secretText(stack(), "hpcc-git", "credentials")).to.include(SETTINGS.ecl_git_token);
    await expectNoneExposed(stack(), { key, git: SETTINGS.ecl_git_token, ecl: SETTINGS.ecl_secrets.billing.token });
  });

  it("refuses to delete a zone, and to name its own share as an existing one", async () => {
    stack().configure({ ...SETTINGS, landing_zones: { feed: EXISTING.feed } });
    expect(await stack().fail(UP)).to.include(`It deletes the storage account ${inbox().body.accountName}`);
    const existing = `${inbox().id}/fileServices/default/shares/inbox`;
    stack().configure({ ...SETTINGS, external_storage_desired: false, landing_zones: { inbox: { existing } } });
    expect(await stack().fail(UP)).to.include("one of this stack's own accounts");
  });

  it("takes a user, an address and a secret's key away, and makes a zone writable, under the locks", async () => {
    const readOnly = async () => (await zoneVolumes()).map(({ spec }) => /\bro$/.test(spec.mountOptions.at(-1)));
    expect(await readOnly()).to.deep.equal([true, true]);
    stack().configure({
      ...SETTINGS,
      landing_zones: { ...SETTINGS.landing_zones, feed: { ...EXISTING.feed, read_only: false } },
      landing_zone_users: [],
      landing_zone_ip_cidr_list: [],
      ecl_secrets: { billing: { token: "new" } },
    });
    expect((await stack().succeed(UP)).output)
      .to.include("takes the right to copy to the landing zones away from Loaders")
      .and.include("shuts 198.51.100.7/32 out of the landing zones");
    expect(await readOnly()).to.deep.equal([false, true]);
    const secret = (await stack().objects("secrets")).find(({ metadata }) => metadata.name === "hpcc-ecl-billing");
    expect(secret.data).to.deep.equal({ token: btoa("new") });
  });

  it("keeps the new share through a destroy, and has never touched the existing ones", async () => {
    await stack().destroy("--exclude-protected");
    expect(stack().azure.all("FileShare", inbox().id)).to.have.length(1);
    expect(theirs()).to.equal(before);
  });

  it("says how to admit the subnet where an account's firewall is closed, and goes on once it does", async () => {
    const { azure } = stack();
    const subnet = azure.all("Subnet").find(({ id }) => id.endsWith("/private"));
    const { networkRuleSet: firewall } = azure.all("StorageAccount").find(({ id }) => id.endsWith("/lake")).body;
    firewall.defaultAction = "Deny";
    expect(await stack().fail(UP)).to.include(`--account-name lake --subnet ${subnet.id}`);
    firewall.virtualNetworkRules = [{ virtualNetworkResourceId: subnet.id }];
    expect(destructive(await stack().preview())).to.deep.equal([]);
  });
});
