import { expect } from "chai";
import { parse } from "yaml";
import { values } from "../../cli/commands/values/command";
import { failureOf, REQUIRED, useScratch } from "../cli/support/scratch";

describe("hpcc-aks values", () => {
  const scratch = useScratch();
  const run = async (settings: object) => {
    Object.assign(process.env, { PATH: scratch.folder, HOME: scratch.folder });
    scratch.write("Pulumi.dev.yaml", JSON.stringify({ config: { ...REQUIRED, ...settings } }));
    const { json, lines, exitCode } = await values({ cwd: scratch.folder });
    const text = lines.join("\n");
    expect(parse(text, { version: "1.1" })).to.deep.equal(json);
    return { shown: parse(text), text, exitCode, notes: scratch.progress.join("\n") };
  };

  it("prints the merged values, with no tool on the PATH", async () => {
    const { shown, exitCode, notes } = await run({ helm_values: "esp: {eclwatch: {labels: {team: 'yes'}}}" });
    expect(shown.esp[0]).to.deep.include({ name: "eclwatch-xxxxxx", auth: "htpasswdSecMgr", labels: { team: "yes" } });
    expect(exitCode).to.equal(0);
    expect(notes).to.include("xxxxxx is the stack's suffix").and.include("has only been checked in part");
  });

  it("hides passwords by their names and in URLs, and shows the names of Secrets", async () => {
    const env = { DB_PASSWORD: { value: "hunter2" }, URL: { value: "https://ann:hunter2@example.com/?sig=hunter2" } };
    const { text } = await run({ helm_values: { global: { env, expert: { apiToken: "hunter2" } } } });
    expect(text).to.not.include("hunter2");
    expect(text).to.include("example.com").and.include("hpcc-htpasswd");
  });

  it("hides each kind of credential in a URL's query", async () => {
    const query = (value: string) =>
      ["access_token", "api_key", "client_secret", "X-Amz-Signature"].map((name) => `${name}=${value}`).join("&");
    const { shown } = await run({
      helm_values: { global: { expert: { a: `https://x.test/?${query("hunter2")}&v=1` } } },
    });
    expect(shown.global.expert.a).to.equal(`https://x.test/?${query("[secret]")}&v=1`);
  });

  it("shows the query service's own logins, although query_htpasswd is encrypted", async () => {
    const { text, notes } = await run({ aks_enable_roxie: true, query_htpasswd: { secure: "v1:AAAA" } });
    expect(text).to.match(/htpasswdFile: .*\/queries$/m);
    expect(notes).to.not.include("Encrypted");
  });

  it("fails on a setting in the wrong namespace, as `pulumi up` does", async () => {
    const { notes, exitCode } = await run({ "hpcc:external_storage_desired": true });
    expect(notes).to.match(/would refuse.*external_storage_desired/s);
    expect(exitCode).to.equal(1);
  });

  it("names the encrypted settings that it leaves out", async () => {
    const secure = { secure: "v1:AAAA" };
    const { text, notes, exitCode } = await run({ helm_values: secure, aks_admin_email: secure });
    expect(text).to.not.include("v1:AAAA");
    expect(notes).to.match(/Encrypted.*aks_admin_email, helm_values/);
    expect(exitCode).to.equal(0);
    expect((await failureOf(run({ aks_azure_region: secure }))).message).to.include("aks_azure_region");
  });

  it("hides one encrypted value, and shows the rest of helm_values", async () => {
    const { shown, notes } = await run({ helm_values: { global: { expert: { a: { secure: "v1:AAAA" }, b: 1 } } } });
    expect(shown.global.expert).to.include({ a: "[secret]", b: 1 });
    expect(notes).to.not.include("Encrypted");
  });

  it("prints the values beside faults that leave them whole, and fails", async () => {
    const { shown, notes, exitCode } = await run({ aks_admin_email: "jane" });
    expect(shown.storage.planes).to.have.length(6);
    expect(notes).to.match(/would refuse.*aks_admin_email/s);
    expect(exitCode).to.equal(1);
    expect((await failureOf(run({ helm_values: "a:\n\tb: 1" }))).message).to.include("helm_values: Line 2");
  });
});
