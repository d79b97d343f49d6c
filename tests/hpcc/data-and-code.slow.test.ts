import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect } from "chai";
import { contentsOf } from "../../rehearsal/cluster/volumes";
import { servicesOf } from "../../rehearsal/hpcc/esp";
import { runCode, runEcl, spray } from "../../rehearsal/hpcc/work";
import { installedImages } from "../../rehearsal/pods/images";
import { Stack } from "../engine/stack";
import { THEIRS } from "../settings";
import { commitRepository, gitServer } from "./git-server";
import { describeWithHpcc } from "./support";

/** Inside the pods' own network, which no route leaves. */
const OUTSIDE = "10.96.200.1";
const TOKEN = ` pä$$ "word" {{ .Values }}\n`;
const answering = (value) => `OUTPUT(DATASET([{${value}}], {STRING text}), NAMED('answer'));`;
const EMBEDDED =
  "EXPORT STRING embedded() := BEGINC++\n__lenResult = 1; __result = (char *) rtlMalloc(1); *__result = 'C';\nENDC++;\n";

describeWithHpcc("real HPCC with landing zones, secrets, signed code and a private repository", () => {
  let stack: Stack;
  let eclWatch, settings, gpg, repository;
  let gitToken = "first:token/@";
  const offered = [];
  const deploy = async (more = {}) => {
    stack.configure((settings = { ...settings, ...more }));
    await stack.up();
    ({ eclWatch } = await servicesOf(stack.rehearsal));
  };
  const folderOf = (kind: string, name: string) => {
    const store = stack.azure.all(kind).find(({ id }) => id.endsWith(`/${name}`));
    const folder = contentsOf(stack.rehearsal.clusters.views()[0].storageFolder, store);
    mkdirSync(folder, { recursive: true });
    return folder;
  };
  const fromGit = (module: string, place = `${OUTSIDE}/team/library`) =>
    runCode(eclWatch, "hthor", { QueryMainDefinition: `jobs.${module}@http://${place}#main` }).then(
      ([{ text }]) => text,
      String,
    );

  before(async () => {
    stack = await Stack.open({}, undefined, installedImages());
    const [keyring, repositories] = ["keyring", "git"].map((name) => join(stack.rehearsal.folder, name));
    mkdirSync(keyring, { mode: 0o700 });
    gpg = (args: string[], input = "") =>
      String(execFileSync("gpg", ["--homedir", keyring, "--batch", "--quiet", ...args], { input, stdio: "pipe" }));
    for (const name of ["trusted", "stranger"]) gpg(["--passphrase", "", "--quick-gen-key", name, "rsa2048", "sign"]);
    const signed = (name: string, signer: string) =>
      gpg(["--clearsign", "--local-user", signer], EMBEDDED.replace("embedded", name));
    const modules = {
      plain: "EXPORT plain() := 'from git';",
      trusted: signed("trusted", "trusted"),
      stranger: signed("stranger", "stranger"),
      bare: EMBEDDED.replace("embedded", "bare"),
    };
    const files = Object.entries(modules).flatMap(([name, ecl]) => [
      [`team/${name}.ecl`, ecl],
      [`jobs/${name}.ecl`, `IMPORT team; EXPORT ${name} := ${answering(`team.${name}()`)}`],
    ]);
    commitRepository((repository = join(repositories, "team", "library")), Object.fromEntries(files));
    execFileSync("gpgconf", ["--homedir", keyring, "--kill", "all"]);

    await deploy({
      landing_zones: {
        inbox: {},
        lake: { existing: `${THEIRS}/Microsoft.Storage/storageAccounts/lake/blobServices/default/containers/raw` },
      },
      ecl_secrets: {
        billing: { "api.token": TOKEN },
        "http-connect-rates": { url: `http://${OUTSIDE}:8080/rates`, username: "robot", password: "rates-password" },
      },
      ecl_git_username: "gitlab+deploy-token-12",
      ecl_git_hosts: `http://${OUTSIDE}`,
      ecl_git_token: gitToken,
      enable_code_security: true,
      code_signing_public_keys: gpg(["--armor", "--export", "trusted"]),
    });
    const rates = createServer(({ headers }, response) => {
      const body = JSON.stringify({ text: atob(headers.authorization.replace("Basic ", "")) });
      response.writeHead(200, { "content-type": "application/json", "content-length": body.length }).end(body);
    });
    const { network } = stack.rehearsal.clusters.views()[0].runtime;
    const git = gitServer(repositories, () => `gitlab+deploy-token-12:${gitToken}`);
    network.listen(OUTSIDE, 80, (socket) => git.emit("connection", socket));
    const stranger = createServer(({ headers }, response) => {
      offered.push(headers.authorization);
      response.writeHead(401, { "www-authenticate": 'Basic realm="git"' }).end();
    });
    network.listen(OUTSIDE, 8081, (socket) => stranger.emit("connection", socket));
    network.listen(OUTSIDE, 8080, (socket) => rates.emit("connection", socket));
  });
  after(() => stack?.close());

  for (const [zone, kind, store] of [
    ["inbox", "FileShare", "inbox"],
    ["lake", "BlobContainer", "raw"],
  ]) {
    it(`sprays a file that was put in the landing zone ${zone}`, async () => {
      writeFileSync(join(folderOf(kind, store), "numbers.csv"), "1\n20\n300\n");
      await spray(eclWatch, zone, "numbers.csv", `loaded::${zone}`);
      const total = `(STRING) SUM(DATASET('~loaded::${zone}', {UNSIGNED4 n}, CSV), n)`;
      expect(await runEcl(eclWatch, "thor", answering(total))).to.deep.equal([{ text: "321" }]);
    });
  }

  it("lets ECL write to the new share, and not to the existing container", async () => {
    const write = (zone: string) =>
      runEcl(
        eclWatch,
        "hthor",
        `OUTPUT(DATASET([{1}], {UNSIGNED4 n}), , '~plane::${zone}::out.csv', CSV, OVERWRITE); ${answering("'written'")}`,
      ).catch(String);
    expect(await write("inbox")).to.deep.equal([{ text: "written" }]);
    expect(readdirSync(folderOf("FileShare", "inbox"))).to.include("out.csv");
    expect(await write("lake")).to.include("Read-only file system");
  });

  it("gives ECL a secret, less the line end that HPCC drops, and none of a connection's", async () => {
    const both = "(STRING) GETSECRET('billing', 'api.token') + (STRING) GETSECRET('http-connect-rates', 'password')";
    const ecl = `OUTPUT(DATASET([{(DATA) (${both})}], {DATA text}), NAMED('answer'));`;
    const hex = Buffer.from(TOKEN.trimEnd()).toString("hex").toUpperCase();
    expect(await runEcl(eclWatch, "hthor", ecl)).to.deep.equal([{ text: hex }]);
  });

  it("signs an HTTPCALL in with its connection's secret", async () => {
    const call = "HTTPCALL('secret:rates', 'GET', 'application/json', {STRING text {XPATH('text')}}, XPATH('/')).text";
    expect(await runEcl(eclWatch, "hthor", answering(call))).to.deep.equal([{ text: "robot:rates-password" }]);
  });

  it("imports from a private repository, and only with the right token", async () => {
    gitToken = "another-token";
    expect(await fromGit("plain")).to.include("Failed to clone");
    gitToken = "first:token/@";
    expect(await fromGit("plain")).to.equal("from git");
  });

  it("fails, and does not compile its old clone, once the token has expired", async () => {
    gitToken = "the next one";
    expect(await fromGit("plain")).to.include("Failed to download the latest version");
    gitToken = "first:token/@";
  });

  it("offers the token to no host but those that the stack names", async () => {
    // HPCC knows a clone by its path, whatever its host.
    expect(await fromGit("plain", `${OUTSIDE}:8081/other/library`)).to.include("Failed to");
    expect([...new Set(offered)]).to.deep.equal([undefined]);
  });

  it("runs C++ that a trusted key signed, and refuses a stranger's and unsigned", async () => {
    expect(await fromGit("trusted")).to.equal("C");
    for (const module of ["stranger", "bare"]) expect(await fromGit(module)).to.include("Insufficient access rights");
  });

  it("takes a new token, and stops trusting a key that was exchanged", async () => {
    gitToken = "second-token";
    commitRepository(repository, { "team/plain.ecl": "EXPORT plain() := 'newer';" });
    await deploy({ ecl_git_token: gitToken, code_signing_public_keys: gpg(["--armor", "--export", "stranger"]) });
    expect(await fromGit("plain")).to.equal("newer");
    expect(await fromGit("stranger")).to.equal("C");
    expect(await fromGit("trusted")).to.include("Insufficient access rights");
  });
});
