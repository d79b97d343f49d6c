import { createHmac, randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { secretValue } from "../../rehearsal/cluster/objects";
import { signInAs } from "../../rehearsal/entra/browser";
import { openSession } from "../../rehearsal/hpcc/browser";
import { contentOf, formOf, servicesOf } from "../../rehearsal/hpcc/esp";
import { callQuery, publishQuery } from "../../rehearsal/hpcc/work";
import { installedImages } from "../../rehearsal/pods/images";
import { waitFor } from "../../rehearsal/wait";
import type { Terminal } from "../docs/terminal";
import { Stack } from "../engine/stack";
import { companyChain } from "../features/company-chain";
import { DNS_ZONE } from "../settings";
import { terminalWithEcl } from "./ecl-terminal";
import { describeWithHpcc } from "./support";

const CALLER = { username: "billing", password: "the caller's pass:wörd" };
const SETTINGS = { ...DNS_ZONE, tls_issuer: "selfsigned", aks_enable_roxie: true };
/** With no terminal of its own, it asks for the password on its input. */
const HTPASSWD = 'htpasswd() { setsid --wait htpasswd "$@"; }';
const ENGINEERS = "11111111-2222-4333-8444-555555555555";
const otherGroups = (count: number) => Array.from({ length: count }, () => randomUUID());
const PEOPLE = {
  "ann@example.com": [ENGINEERS],
  "bob@example.com": otherGroups(1),
  "cy@example.com": [...otherGroups(250), ENGINEERS],
};
const PING = "/WsWorkunits/Ping.json";

describeWithHpcc("signing in to real HPCC", () => {
  let stack: Stack;
  let terminal: Terminal;
  let eclWatch, queries;
  const deploy = async (update: Promise<unknown>) => {
    await update;
    await stack.rehearsal.awaitPods();
    ({ eclWatch, queries } = await servicesOf(stack.rehearsal));
  };
  /** Deploys while a stranger keeps asking, and gives each status that they got. */
  const deployUnderWatch = async (update: Promise<unknown>) => {
    const [stranger, statuses] = [eclWatch.as(undefined), new Set()];
    let done = false;
    const deployed = deploy(update).finally(() => (done = true));
    const watch = async () => {
      for (; !done; await sleep(100)) {
        const reply = await stranger.send(PING, formOf({})).catch(() => undefined);
        if (reply) statuses.add(reply.status);
      }
    };
    await Promise.all([deployed, watch()]);
    return [...statuses];
  };
  const signIn = (username: string) => signInAs(username, eclWatch.as(undefined), stack.rehearsal.clusters.entra);
  const post = (method: string, fields, headers) => {
    const form = formOf(fields);
    return eclWatch.as(undefined).send(`/${method}.json`, { ...form, headers: { ...form.headers, ...headers } });
  };
  const call = async (method: string, fields, headers) => contentOf(method, await post(method, fields, headers));
  const ownerOfNewJob = async (headers) =>
    (await call("WsWorkunits/WUCreateAndUpdate", { QueryText: "1;" }, headers)).Workunit.Owner;
  const verify = async () => {
    const { code, output } = await stack.rehearsal.command(["verify"]);
    expect(code, output).to.equal(0);
  };
  const proxyPod = async () => (await stack.objects("pods")).find(({ metadata }) => metadata.name.includes("proxy"));

  before(async () => {
    stack = await Stack.open(SETTINGS, undefined, installedImages());
    stack.world.directory[ENGINEERS] = { type: "Group", name: "Data Engineers", foreign: true };
    for (const [name, memberOf] of Object.entries(PEOPLE))
      stack.world.directory[randomUUID()] = { type: "User", name, memberOf, foreign: true };
    await deploy(stack.up());
    terminal = await terminalWithEcl(stack, HTPASSWD);
  });
  after(() => stack?.close());

  it("answers a query-only login from Roxie, and refuses it at ECL Watch", async () => {
    await deploy(terminal.follow("sign-in.md#query-only-logins", { input: `${CALLER.password}\n`.repeat(2) }));
    // The new file reaches the pod within the kubelet's minute.
    const isAdmitted = async () => (await queries.as(CALLER).send("/WsEcl/", formOf({}))).status !== 401;
    await waitFor("the new login", isAdmitted, 120);
    const ecl = "INTEGER n := 0 : STORED('n'); OUTPUT(DATASET([{n * n}], {INTEGER4 squared}), NAMED('answer'));";
    await publishQuery(eclWatch, "square", ecl);
    for (const service of [queries, queries.as(CALLER)])
      expect(await callQuery(service, "square", { n: "12" })).to.deep.equal([{ squared: 144 }]);
    expect((await eclWatch.as(CALLER).send(PING, formOf({}))).status).to.equal(401);
    expect((await queries.as({ ...CALLER, password: "wrong" }).send("/WsEcl/", formOf({}))).status).to.equal(401);
  });

  it("does not take that login's session with the query service at ECL Watch", async () => {
    const { cookie } = await openSession(queries.as(CALLER));
    const page = await queries.as(undefined).send("/WsEcl/submit/query/roxie/square/json?n=3", { headers: { cookie } });
    expect(page.body).to.match(/"squared": 9/);
    // Each service names the cookie after its own port.
    const renamed = cookie.replaceAll("8880", "8888");
    for (const each of [cookie, renamed])
      expect((await post("WsWorkunits/Ping", {}, { cookie: each })).body).to.not.include("PingResponse");
  });

  it("switches to Entra on the same URL, and lets no stranger in meanwhile", async () => {
    const { url } = eclWatch;
    expect(await deployUnderWatch(terminal.follow("sign-in.md#microsoft-entra"))).to.deep.equal([401]);
    expect(eclWatch.url).to.equal(url);
  });

  it("signs a member in, who owns the job that they submit", async () => {
    const { cookie } = await signIn("ann@example.com");
    const { Wuid } = (await call("WsWorkunits/WUCreateAndUpdate", { QueryText: "OUTPUT(6 * 7);" }, { cookie }))
      .Workunit;
    await call("WsWorkunits/WUSubmit", { Wuid, Cluster: "hthor" }, { cookie });
    await call("WsWorkunits/WUWaitComplete", { Wuid }, { cookie });
    const { Owner, State } = (await eclWatch.call("WsWorkunits/WUInfo", { Wuid })).Workunit;
    expect([Owner, State]).to.deep.equal(["ann@example.com", "completed"]);
  });

  it("signs in a member of more groups than a token holds, with a cookie larger than ECL Watch takes", async () => {
    const { cookie } = await signIn("cy@example.com");
    expect(cookie.length).to.be.above(4096);
    expect(await ownerOfNewJob({ cookie })).to.equal("cy@example.com");
  });

  it("refuses someone in none of the groups", async () => {
    const { reply, cookie } = await signIn("bob@example.com");
    expect([reply.status, (await post("WsWorkunits/Ping", {}, { cookie })).status]).to.deep.equal([403, 401]);
  });

  it("takes no name from a header", async () => {
    const names = ["x-forwarded-user", "x-forwarded-email", "x-forwarded-preferred-username", "x-auth-request-user"];
    const forged = {
      ...Object.fromEntries(names.map((name) => [name, "cy@example.com"])),
      "x-forwarded-groups": ENGINEERS,
      authorization: `Basic ${btoa(`cy@example.com:${(await stack.outputs()).entra_application.client_id}`)}`,
    };
    expect((await post("WsWorkunits/Ping", {}, forged)).status).to.equal(401);
    expect(await ownerOfNewJob({ ...forged, cookie: (await signIn("ann@example.com")).cookie })).to.equal(
      "ann@example.com",
    );
  });

  it("takes a name from the body of a SOAP request, as the page warns", async () => {
    const body = `<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/">
      <soap:Header><Security><UsernameToken><Username>someone else</Username></UsernameToken></Security></soap:Header>
      <soap:Body><WUCreateAndUpdate><QueryText>1;</QueryText></WUCreateAndUpdate></soap:Body>
    </soap:Envelope>`;
    const send = (cookie: string) =>
      eclWatch.as(undefined).send("/WsWorkunits", { body, headers: { "content-type": "text/xml", cookie } });
    expect((await send("")).status).to.equal(401);
    expect((await send((await signIn("ann@example.com")).cookie)).body).to.include("<Owner>someone else</Owner>");
  });

  it("refuses a session after eight hours", async () => {
    const secret = (await stack.objects("secrets")).map((each) => secretValue(each, "cookie-secret")).find(Boolean);
    const [, name, value] = /(__Host-eclwatch)=([^|]*)/.exec((await signIn("ann@example.com")).cookie);
    // The same session, as the proxy would have signed it earlier: oauth2-proxy, pkg/encryption/utils.go.
    const statusAfter = async (hours: number) => {
      const time = Math.round(Date.now() / 1000 - hours * 3600);
      const signature = createHmac("sha256", secret).update(`${name}${value}${time}`).digest("base64url");
      return (await post("WsWorkunits/Ping", {}, { cookie: `${name}=${value}|${time}|${signature}=` })).status;
    };
    expect([await statusAfter(7.9), await statusAfter(8.1)]).to.deep.equal([200, 401]);
  });

  it("runs a password client's job under its name, and refuses a wrong or a query-only password", async () => {
    await verify();
    await terminal.follow("first-job.md#from-a-terminal");
    const { Workunits } = await eclWatch.call("WsWorkunits/WUQuery", { PageSize: "1" });
    expect(Workunits.ECLWorkunit[0]).to.include({ Owner: "jdoe", State: "completed" });
    for (const login of [{ username: "jdoe", password: "wrong" }, CALLER])
      expect((await eclWatch.as(login).send(PING, formOf({}))).status).to.equal(401);
    expect(await callQuery(queries.as(CALLER), "square", { n: "5" })).to.deep.equal([{ squared: 25 }]);
  });

  it("serves a renewed certificate with no update", async () => {
    const api = await stack.rehearsal.kubernetes();
    // cert-manager signs another when the Secret is gone. Only the new one is trusted from then on.
    await api.call("DELETE", "/api/v1/namespaces/hpcc/secrets/eclwatch-public-eclwatch-tls");
    await waitFor("a restart", async () => (await proxyPod()).status.containerStatuses[0].restartCount > 0, 300);
    await waitFor("an answer", () => eclWatch.call("WsWorkunits/Ping").catch(() => undefined), 120);
  });

  describe("with a company's certificate", () => {
    before(async () => {
      const { root, tls_certificate, tls_private_key } = await companyChain([
        "eclwatch.hpcc.example.com",
        "eclwatch-queries.hpcc.example.com",
      ]);
      writeFileSync(join(stack.rehearsal.folder, "chain.pem"), tls_certificate);
      writeFileSync(join(stack.rehearsal.folder, "key.pem"), tls_private_key);
      // The clients trust the root alone, so each service must send the authority between.
      const metadata = { name: "company-root", namespace: "default" };
      await (
        await stack.rehearsal.kubernetes()
      ).apply({ apiVersion: "v1", kind: "Secret", metadata, stringData: { "ca.crt": root } });
    });
    const issuers = () => Promise.all([eclWatch, queries].map(async (each) => (await each.send("/")).issuer));

    it("offers it at the proxy and the query service, and ends sessions with a new password", async () => {
      const { cookie } = await signIn("ann@example.com");
      await terminal.run("pulumi config rm tls_issuer && pulumi config set credentials_version 2");
      await deploy(terminal.follow("sign-in.md#a-certificate-of-your-own"));
      expect(await issuers()).to.deep.equal(["Issuing", "Issuing"]);
      expect((await post("WsWorkunits/Ping", {}, { cookie })).status).to.equal(401);
      expect(await ownerOfNewJob({ cookie: (await signIn("ann@example.com")).cookie })).to.equal("ann@example.com");
    });

    it("switches Entra off on the same URL, lets no stranger in meanwhile, and leaves no application", async () => {
      const { url } = eclWatch;
      expect(await deployUnderWatch(terminal.run("pulumi config rm authn_entra && pulumi up"))).to.deep.equal([401]);
      expect([eclWatch.url, await proxyPod()]).to.deep.equal([url, undefined]);
      expect(Object.values(stack.world.directory).filter(({ outputs }) => outputs)).to.deep.equal([]);
      expect(await issuers()).to.deep.equal(["Issuing", "Issuing"]);
      await verify();
    });
  });
});
