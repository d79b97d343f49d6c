import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect } from "chai";
import { signCertificate } from "../../rehearsal/cluster/x509";
import { openSession } from "../../rehearsal/hpcc/browser";
import { type Esp, formOf, servicesOf } from "../../rehearsal/hpcc/esp";
import { callQuery, publishQuery, readFile, runEcl, sprayCsv } from "../../rehearsal/hpcc/work";
import { hpccHome, installedImages } from "../../rehearsal/pods/images";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { splice } from "../../rehearsal/splice";
import { tool } from "../../rehearsal/tools";
import { waitFor } from "../../rehearsal/wait";
import { Stack } from "../engine/stack";
import { Directory, DOMAIN, hasDirectoryTools } from "./directory";
import { describeWithHpcc, workunitsOf } from "./support";

const PAGE = readFileSync(join(PROJECT_ROOT, "docs", "ldap.md"), "utf8");
const blocksOf = (language: string) =>
  [...PAGE.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, block]) => block);
const [TURN_ON, GIVE_RIGHTS, SHOW_LOG] = blocksOf("sh");

/** In place of the page's, since pods can resolve only the names of Services. */
const HOST = "ldap.default";
const [ACCOUNT, READER, USER, CALLER, STRANGER] = ["hpcc", "ann", "bob", "cy", "dee"].map((username) => ({
  username,
  password: `${username}'s $pass:wörd`,
}));
const dnOf = ({ username }) => `dn: uid=${username},ou=people,${DOMAIN}`;
const passwordOf = ({ password }) => `userPassword:: ${Buffer.from(password).toString("base64")}`;
const PEOPLE = [
  `dn: ou=people,${DOMAIN}\nobjectClass: organizationalUnit\n`,
  ...[ACCOUNT, READER, USER, CALLER, STRANGER].map(
    (each) => `${dnOf(each)}\nobjectClass: inetOrgPerson\ncn: ${each.username}\nsn: Doe\n${passwordOf(each)}\n`,
  ),
].join("\n");
const ANSWER = "OUTPUT(DATASET([{42}], {UNSIGNED1 n}), NAMED('answer'));";

/** HPCC hands its authority straight to OpenSSL, which its own builds of libldap use. Debian's uses GnuTLS. */
function checksCertificates(home: string): boolean {
  const needs = (file: string) =>
    spawnSync("ldd", [file], { env: { ...process.env, LD_LIBRARY_PATH: join(home, "lib") }, encoding: "utf8" });
  const { status, stdout } = needs(join(home, "lib", "libLdapSecurity.so"));
  const [, libldap] = /libldap\S* => (\S+)/.exec(stdout) ?? [];
  return status === 0 && (libldap === undefined || !needs(libldap).stdout.includes("libgnutls"));
}

async function newAuthority() {
  const root = await signCertificate({ commonName: "Example Root", isCA: true, secretName: "root" });
  const authority = { crt: root["tls.crt"], key: root["tls.key"] };
  return { pem: authority.crt, sign: (name) => signCertificate({ dnsNames: [name], secretName: name }, authority) };
}

describeWithHpcc("real HPCC with a real directory, as its page describes", () => {
  let stack: Stack;
  let directory: Directory;
  let authority, eclWatch: Esp, queries: Esp, earlier;

  const shell = async (script: string) => {
    const { code, output } = await stack.rehearsal.run("bash", ["-ec", script], { env: stack.rehearsal.proxyEnv });
    expect(code, output.slice(-6000)).to.equal(0);
    await stack.rehearsal.awaitPods();
    ({ eclWatch, queries } = await servicesOf(stack.rehearsal));
    return output;
  };
  const statusAt = async (esp: Esp, login) => (await esp.as(login).send("/WsWorkunits/Ping.json", formOf({}))).status;
  const savePassword = ({ password }) => writeFileSync(join(stack.rehearsal.folder, "password.txt"), `${password}\r\n`);

  /** Starts ECL Watch again, sees it exit, and finds the cause in its log as the page says to. */
  const expectFailedStart = async (cause: string) => {
    const api = await stack.rehearsal.kubernetes();
    const pods = "/api/v1/namespaces/hpcc/pods?labelSelector=app%3Declwatch";
    const old = (await api.list(pods)).map(({ metadata }) => metadata.name);
    await api.call("DELETE", pods);
    const hasExited = ({ metadata, status }) =>
      !old.includes(metadata.name) && status.containerStatuses?.some(({ restartCount }) => restartCount > 0);
    await waitFor("ECL Watch to exit", async () => (await api.list(pods)).map(hasExited).join() === "true");
    const KUBECONFIG = join(stack.rehearsal.folder, "kubeconfig");
    writeFileSync(KUBECONFIG, (await stack.outputs()).kubeconfig);
    const env = { KUBECONFIG, KUBECACHEDIR: join(stack.rehearsal.folder, "kubectl-cache") };
    const showLog = () => stack.rehearsal.run(tool("kubectl"), SHOW_LOG.trim().split(" ").slice(1), { env });
    // The log's last lines may be those of a new start that has not failed yet.
    await waitFor(`the log to say: ${cause}`, async () => (await showLog()).output.includes(cause), 120);
    expect(PAGE).to.include(cause);
  };

  before(async function () {
    if (!hasDirectoryTools() || !checksCertificates(hpccHome())) this.skip();
    authority = await newAuthority();
    directory = await Directory.open(await authority.sign(HOST));
    await directory.change([PEOPLE, ...blocksOf("ldif")].join("\n"));

    stack = await Stack.open({ aks_enable_roxie: true }, undefined, installedImages());
    await shell("pulumi up --yes --skip-preview");
    earlier = { url: eclWatch.url, login: eclWatch.login, session: await openSession(eclWatch) };
    const service = { apiVersion: "v1", kind: "Service", metadata: { name: "ldap", namespace: "default" } };
    const { spec } = await (await stack.rehearsal.kubernetes()).apply({ ...service, spec: { ports: [{ port: 636 }] } });
    stack.rehearsal.clusters.views()[0].runtime.network.listen(spec.clusterIP, 636, (socket) => {
      splice(socket, Promise.resolve(connect(directory.port, "127.0.0.1")));
    });

    writeFileSync(join(stack.rehearsal.folder, "ca.pem"), authority.pem.replaceAll("\n", "\r\n"));
    savePassword(ACCOUNT);
    expect(await shell(TURN_ON.replace("ldap.example.com", HOST))).to.not.include("wörd");
  });
  after(async () => {
    await stack?.close();
    await directory?.close();
  });

  it("keeps the URL, and ends the old login and its session", async () => {
    expect([eclWatch.url, eclWatch.login]).to.deep.equal([earlier.url, ACCOUNT]);
    expect([await statusAt(eclWatch, earlier.login), await earlier.session.isOpen()]).to.deep.equal([401, false]);
  });

  it("lets in only the account at first", async () => {
    const logins = [ACCOUNT, { ...ACCOUNT, password: "wrong" }, { ...ACCOUNT, password: "" }, STRANGER, undefined];
    for (const login of logins) expect(await statusAt(eclWatch, login)).to.equal(login === ACCOUNT ? 200 : 401);
  });

  it("passes verify", async () => {
    const { code, output } = await stack.rehearsal.command(["verify"]);
    expect(code, output).to.equal(0);
    expect(output)
      .to.match(/ok +hthor/)
      .and.match(/ok +thor/);
  });

  it("takes each of the page's grants", async () => {
    const answers = (await shell(GIVE_RIGHTS)).split("\n").filter(Boolean);
    expect(answers).to.have.length(13);
    for (const answer of answers) expect(answer).to.include('"retcode": 0');
  });

  it("lets a user run a job in their own name, load a file, and publish and call a query", async () => {
    const user = eclWatch.as(USER);
    expect(await runEcl(user, "hthor", ANSWER)).to.deep.equal([{ n: 42 }]);
    const { Workunits } = await user.call("WsWorkunits/WUQuery", { Owner: USER.username });
    expect(Workunits.ECLWorkunit).to.have.length(1);
    await sprayCsv(user, "1\n2\n", "team::numbers");
    await publishQuery(user, "answer", ANSWER);
    expect(await callQuery(queries.as(USER), "answer", {})).to.deep.equal([{ n: 42 }]);
  });

  it("shows a reader every workunit and a file's rows", async () => {
    const reader = eclWatch.as(READER);
    const all = await workunitsOf(eclWatch);
    expect(await workunitsOf(reader))
      .to.deep.equal(all)
      .and.have.length.above(3);
    const [Wuid] = all.at(-2).split(" ");
    expect(JSON.stringify(await reader.call("WsWorkunits/WUResult", { Wuid, ResultName: "answer" }))).to.include("42");
    expect(await readFile(reader, "team::numbers")).to.have.length(2);
  });

  it("opens no session, which would outlast a locked account", async () => {
    expect(await (await openSession(eclWatch.as(READER))).isOpen()).to.equal(false);
    const { status, headers } = await eclWatch.as(undefined).send("/");
    expect([status, headers["www-authenticate"]?.split(" ")[0]]).to.deep.equal([401, "Basic"]);
  });

  it("refuses a reader's job by every way to submit one, and their changes to files and groups", async () => {
    const reader = eclWatch.as(READER);
    const all = await workunitsOf(eclWatch);
    const [Wuid] = all.at(-2).split(" ");
    const Cluster = "hthor";
    for (const [method, fields] of Object.entries({
      "WsWorkunits/WUCreateAndUpdate": { QueryText: ANSWER },
      "WsWorkunits/WUDeployWorkunit": { Cluster, ObjType: "ecl_text", Object: btoa(ANSWER) },
      "WsWorkunits/WUSubmit": { Wuid, Cluster },
      "WsWorkunits/WUResubmit": { Wuids: Wuid },
      "WsWorkunits/WUSchedule": { Wuid, Cluster },
      "WsWorkunits/WURun": { Wuid, Cluster, CloneWorkunit: "1" },
      "WsDfu/DFUArrayAction": { Type: "Delete", LogicalFiles: "team::numbers" },
      "ws_access/GroupMemberEdit": { action: "add", groupname: "HPCCAdmins", usernames: READER.username },
    }))
      expect(await reader.call(method, fields).catch(String), method).to.match(/(access|permission) denied/i);
    expect(await workunitsOf(eclWatch)).to.deep.equal(all);
  });

  it("answers a caller's query, and refuses them ECL Watch; a reader and a stranger get no answer", async () => {
    expect(await callQuery(queries.as(CALLER), "answer", {})).to.deep.equal([{ n: 42 }]);
    expect([await statusAt(eclWatch, CALLER), await statusAt(eclWatch, STRANGER)]).to.deep.equal([401, 401]);
    for (const login of [READER, STRANGER])
      expect(await callQuery(queries.as(login), "answer", {}).catch(String)).to.include("answered with 401");
  });

  it("still lets a reader suspend a query, as the page warns", async () => {
    const { Results } = await eclWatch.as(READER).call("WsWorkunits/WUQuerysetQueryAction", {
      Action: "Suspend",
      QuerySetName: "roxie",
      "Queries.QuerySetQueryActionItem.0.QueryId": "answer.1",
      "Queries.QuerySetQueryActionItem.itemcount": "1",
    });
    expect(Results.Result[0]).to.include({ Suspended: true, Success: true });
  });

  it("refuses a directory whose certificate another authority signed", async () => {
    await directory.restartWith(await (await newAuthority()).sign(HOST));
    await expectFailedStart("certificate verify failed");
  });

  it("refuses a directory whose certificate is for another name", async () => {
    await directory.restartWith(await authority.sign("other.default"));
    await expectFailedStart("hostname does not match name in peer certificate");
  });

  it("starts again with the account's new password, and keeps the rights", async () => {
    const renewed = { ...ACCOUNT, password: "a new one" };
    await directory.restartWith(await authority.sign(HOST));
    await directory.change(`${dnOf(ACCOUNT)}\nchangetype: modify\nreplace: userPassword\n${passwordOf(renewed)}\n`);
    await expectFailedStart("Invalid credentials");
    savePassword(renewed);
    const start = stack.world.log.length;
    await shell(TURN_ON.split("\n").slice(-3).join("\n"));
    expect(stack.actionsSince(start)).to.not.include("stopped Pod mydali-0");
    const statuses = [renewed, ACCOUNT, READER].map((login) => statusAt(eclWatch, login));
    expect(await Promise.all(statuses)).to.deep.equal([200, 401, 200]);
    expect((await queries.as(CALLER).send("/WsEcl/submit/query/roxie/answer/json")).status).to.equal(200);
  });

  it("goes back to a generated password, and signs the directory's people out", async () => {
    await shell("pulumi config rm authn_ldap; pulumi config rm authn_ldap_password; pulumi up --yes --skip-preview");
    expect([await statusAt(eclWatch, eclWatch.login), await statusAt(eclWatch, USER)]).to.deep.equal([200, 401]);
  });
});
