// Real oauth2-proxy on loopback, with the program's settings and the application that it registers. It needs no HPCC.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer as createHttp } from "node:http";
import { createServer, request } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { hashSync } from "bcryptjs";
import { expect } from "chai";
import { proxyArguments, proxyConfig } from "../../components/features/entra/proxy-config";
import { signInAs } from "../../rehearsal/entra/browser";
import { LOGIN_HOST } from "../../rehearsal/entra/federation";
import { EntraSignIn, GRAPH_HOST } from "../../rehearsal/entra/sign-in";
import { findTool, tool } from "../../rehearsal/tools";
import { waitFor } from "../../rehearsal/wait";
import { TENANT } from "../../rehearsal/world";
import { deployInProcess } from "../components/in-process";
import { ownCertificate } from "../settings";

const GROUP = "11111111-2222-4333-8444-555555555555";
const listening = async (server) => (await once(server.listen(0, "127.0.0.1"), "listening"), server);

describe("oauth2-proxy, as the program sets it up", () => {
  let [folder, child, entra, site, workload] = [];
  const servers = [];
  let log = "";

  before(async function () {
    if (!findTool("oauth2-proxy")) this.skip();
    const deployment = await deployInProcess({
      authn_entra: { groups: GROUP },
      authn_htpasswd: `sam:${hashSync("pw", 4)}`,
    });
    const { world } = deployment.azure;
    for (const [name, memberOf] of Object.entries({ "ann@example.com": [GROUP], "bob@example.com": [randomUUID()] }))
      world.directory[randomUUID()] = { type: "User", name, memberOf };
    const { client_id: clientId, issuer } = deployment.outputs.entra_application;
    const account = deployment.find("hpcc-proxy", "Deployment").inputs.spec.template.spec.serviceAccountName;
    workload = { issuer, subject: `system:serviceaccount:hpcc:${account}`, audience: "api://AzureADTokenExchange" };

    const url = deployment.outputs.eclwatch_url;
    const { tls_certificate: cert, tls_private_key: key } = ownCertificate([
      LOGIN_HOST,
      GRAPH_HOST,
      new URL(url).hostname,
    ]);
    entra = new EntraSignIn(world);
    const microsoft = createServer({ cert, key }, async (asked, response) =>
      asked.method === "POST"
        ? entra.redeem(asked, response, new URLSearchParams(await text(asked)), workload)
        : entra.serve(asked, response),
    );
    const tunnel = createHttp().on("connect", ({ socket }) => {
      socket.on("error", () => undefined).write("HTTP/1.1 200 OK\r\n\r\n");
      microsoft.emit("connection", socket);
    });
    const echo = createHttp(({ headers }, response) => response.end(JSON.stringify(headers)));
    const spare = await listening(createHttp());
    const { port } = spare.address();
    servers.push(await listening(tunnel), await listening(echo));
    spare.close();

    folder = mkdtempSync(join(tmpdir(), "hpcc-aks-proxy-"));
    const file = (name: string, content = "") => (writeFileSync(join(folder, name), content), join(folder, name));
    const places = {
      config: file("config"),
      certificate: file("crt", cert),
      key: file("key", key),
      htpasswd: file("htpasswd", deployment.find("hpcc-login").inputs.stringData.htpasswd),
      listen: `127.0.0.1:${port}`,
      upstream: `http://127.0.0.1:${echo.address().port}`,
    };
    const spec = { clientId, groups: [GROUP], url, namespace: "hpcc" };
    const secret = deployment.find("hpcc-proxy", "Secret").inputs.stringData;
    expect(secret["config.yaml"]).to.equal(proxyConfig(spec));
    file("config", proxyConfig(spec, places));
    const env = {
      HTTPS_PROXY: `http://127.0.0.1:${tunnel.address().port}`,
      SSL_CERT_FILE: places.certificate,
      AZURE_TENANT_ID: TENANT,
      AZURE_CLIENT_ID: clientId,
      AZURE_FEDERATED_TOKEN_FILE: file("token", "token"),
      OAUTH2_PROXY_COOKIE_SECRET: secret["cookie-secret"],
    };
    child = spawn(tool("oauth2-proxy"), proxyArguments(spec, places), { env, stdio: ["ignore", "pipe", "ignore"] });
    child.stdout.on("data", (more) => (log += more));
    const send = async (path: string, { headers = {} } = {}) => {
      const to = { host: "127.0.0.1", port, path, ca: cert, headers: { host: new URL(url).host, ...headers } };
      const [response] = await once(request(to).end(), "response");
      return { status: response.statusCode, headers: response.headers, body: await text(response) };
    };
    site = { url, send };
    await waitFor("the proxy", () => send("/ping").catch(() => undefined), 30);
  });
  after(() => {
    child?.kill();
    for (const server of servers) server.close().closeAllConnections();
    if (folder) rmSync(folder, { recursive: true });
  });

  const basic = (login: string) => ({ authorization: `Basic ${btoa(login)}` });
  /** The name that reaches ECL Watch, or the status of the refusal. */
  const nameFor = async (headers) => {
    const { status, body } = await site.send("/WsWorkunits/Ping", { headers });
    return status === 200 ? atob(JSON.parse(body).authorization.split(/[ ,]/)[1]).split(":")[0] : status;
  };

  it("passes a member's name on, whatever their headers say, and keeps their cookie back", async () => {
    const { reply, cookie } = await signInAs("ann@example.com", site, entra);
    expect(JSON.parse(reply.body)).to.not.have.property("cookie");
    expect(JSON.parse(reply.body).authorization).to.match(/,====$/);
    expect(await nameFor({ cookie, ...basic("bob@example.com:x") })).to.equal("ann@example.com");
  });

  it("keeps the name when a client asks for its header to be dropped", async () => {
    expect(await nameFor({ ...basic("sam:pw"), connection: "Authorization" })).to.equal("sam");
  });

  it("neither logs nor passes on the password in the ECL IDE's login request", async () => {
    expect((await site.send("/esp/login?username=sam&password=hunter2")).status).to.equal(401);
    await site.send("/WsLast");
    await waitFor("the log", () => log.includes("/WsLast"));
    expect(log).to.not.include("hunter2");
  });

  it("keeps the sign-in of a first tab while many more requests are sent to sign in", async () => {
    const jar = new Map<string, string>();
    let first;
    for (let tab = 0; tab < 20; tab++) {
      const cookie = [...jar].map((pair) => pair.join("=")).join("; ");
      for (const line of (await site.send("/", { headers: { cookie } })).headers["set-cookie"]) {
        const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
        if (value === "") jar.delete(name);
        else jar.set(name, value);
      }
      first ??= [...jar.keys()].find((name) => name.endsWith("_csrf"));
    }
    expect([...jar.keys()]).to.include(first);
  });

  it("signs out at Entra too", async () => {
    const logout = `https://${LOGIN_HOST}/common/oauth2/v2.0/logout`;
    expect((await site.send(`/oauth2/sign_out?rd=${logout}`)).headers.location).to.equal(logout);
  });

  it("refuses someone outside the groups", async () => {
    const { reply, cookie } = await signInAs("bob@example.com", site, entra);
    expect([reply.status, await nameFor({ cookie })]).to.deep.equal([403, 401]);
  });

  it("takes a right password, and no wrong one or none", async () => {
    expect(await Promise.all([basic("sam:pw"), basic("sam:no"), {}].map(nameFor))).to.deep.equal(["sam", 401, 401]);
  });

  it("signs nobody in from a pod that the application does not trust", async () => {
    workload = { ...workload, subject: "system:serviceaccount:hpcc:default" };
    expect((await signInAs("ann@example.com", site, entra)).reply.status).to.equal(500);
  });
});
