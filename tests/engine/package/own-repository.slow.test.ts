// docs/production.md, in a folder outside the checkout, with the command and the program that npm installs there.
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { presumeNamedResources } from "../../../rehearsal/azure/presumed";
import { hpccHome, installedImages } from "../../../rehearsal/pods/images";
import { PROJECT_ROOT } from "../../../rehearsal/shared-data";
import { readStackConfig } from "../../../rehearsal/stack-config";
import { hasRehearsalTools, tool } from "../../../rehearsal/tools";
import { readPage } from "../../docs/how-to";
import { Terminal } from "../../docs/terminal";
import { gitUrl, isGitCheckout, lockWithAddresses, MANIFEST, OFFLINE, pack, snapshot } from "../../package/install";
import { Stack } from "../stack";

/** The authorities that the reader's machine trusts, beside the project's folder. */
const TRUSTED = "trusted.pem";
const LINKED = Object.keys(MANIFEST.peerDependencies).join(" ");

/** As in `installInto`: the project's lock file stands in for the registry, and the large SDKs are linked from here. */
const offlineNpm = (lock: string) => `npm() {
  for name in ${LINKED}; do rm -rf "node_modules/$name"; done
  [ -e package.json ] || echo '{}' > package.json
  [ -e package-lock.json ] || echo '{"lockfileVersion": 3, "packages": {"": {}}}' > package-lock.json
  [ "$1" = ci ] || { jq -s '.[1].packages = .[0].packages + .[1].packages | .[1]' "${lock}" package-lock.json > merged && mv merged package-lock.json; }
  env ${Object.entries(OFFLINE)
    .map((pair) => pair.join("="))
    .join(" ")} npm "$@" --legacy-peer-deps
  mkdir -p node_modules/@pulumi
  for name in ${LINKED}; do rm -rf "node_modules/$name" && ln -s "${PROJECT_ROOT}/node_modules/$name" "node_modules/$name"; done
}
npx() { "node_modules/.bin/$1" "\${@:2}"; }
[ ! -d my-hpcc ] || cd my-hpcc`;

describe("a repository of one's own", function () {
  this.timeout(30 * 60_000);
  let scratch: string, repository: string;
  const stacks: Stack[] = [];
  before(async function () {
    if (!hasRehearsalTools() || !isGitCheckout()) this.skip();
    scratch = mkdtempSync(join(tmpdir(), "hpcc-aks-own-"));
    repository = await snapshot(join(scratch, "repository"));
    writeFileSync(join(scratch, "lock.json"), JSON.stringify(await lockWithAddresses()));
  });
  after(async () => {
    await Promise.all(stacks.map((stack) => stack.close()));
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  });

  async function makeRepository(PACKAGE_SOURCE: string, images = []) {
    const stack = await Stack.open({}, undefined, images);
    stacks.push(stack);
    const home = mkdtempSync(join(scratch, "home-"));
    const folder = join(home, "my-hpcc");
    copyFileSync(join(stack.rehearsal.folder, "arm", "tls.crt"), join(home, TRUSTED));
    const setUp = `cd "${home}"; export NODE_EXTRA_CA_CERTS="${join(home, TRUSTED)}"\n${offlineNpm(join(scratch, "lock.json"))}`;
    const terminal = new Terminal(stack, setUp, folder);
    await terminal.follow("production.md#1-make-a-repository", { fill: { PACKAGE_SOURCE } });
    return { stack, terminal, folder };
  }

  it("is described in under 2,000 words", () => {
    expect(readPage("production.md").match(/[\w`]\S*/g)).to.have.length.below(2000);
  });

  it("installs from a git URL, and previews", async () => {
    const { terminal } = await makeRepository(gitUrl(repository));
    expect(await terminal.run("pulumi preview")).to.include("hpcc-release");
  });

  describe("installed from npm pack", () => {
    let stack: Stack, terminal: Terminal, folder: string, tarball: string;
    before(async () => {
      ({ tarball } = await pack(repository));
      ({ stack, terminal, folder } = await makeRepository(tarball, installedImages(60_000)));
    });

    it("has workflows that pass actionlint, name only its own files and run no test", async () => {
      const workflows = readdirSync(join(folder, ".github", "workflows"));
      const text = workflows.map((name) => readFileSync(join(folder, ".github", "workflows", name), "utf8")).join("\n");
      expect(workflows).to.have.members(["deploy.yml", "deploy-stack.yml", "preview.yml"]);
      expect(text).to.not.match(/npm (run )?test|\.ci\/run/);
      expect(text.match(/\.github\/[\w./-]+/g).filter((path) => !existsSync(join(folder, path)))).to.deep.equal([]);
      await terminal.run(tool("actionlint"));
    });

    it("installs again from its own files alone, as on a runner", async () => {
      rmSync(tarball);
      await terminal.run("rm -rf node_modules && npm ci && npx hpcc-aks plan");
    });

    it("compiles, unless a setting is misspelt", async () => {
      await terminal.run("npx tsc --noEmit");
      writeFileSync(
        join(folder, "wrong.ts"),
        'import { deploy } from "pulumi-hpcc-aks";\ndeploy({ thor_num_wrokers: 4 });\n',
      );
      const output = await terminal.run("if npx tsc --noEmit; then exit 1; fi; rm wrong.ts");
      expect(output).to.include("Did you mean to write 'thor_num_workers'");
    });

    it("deploys QA, and then production with no warning", async () => {
      expect(await terminal.follow("production.md#2-deploy-qa")).to.include("ECL Watch is at");
      await stack.rehearsal.clusters.rest();
      await terminal.follow("production.md#3-write-productions-settings");
      // Let's Encrypt refuses the address of the rehearsal's user, and the preview says so.
      await terminal.run("pulumi config set aks_admin_email jane.doe@contoso.com");
      presumeNamedResources(stack.azure, readStackConfig(folder, "production"));
      const output = await terminal.follow("production.md#4-deploy-production");
      expect(output).to.include("https://eclwatch.hpcc.example.com:18010");
      expect(output.match(/warning:.*/g)?.join("\n")).to.equal(undefined);
      expect(stack.azure.all("ManagedCluster")).to.have.length(2);
    });

    (hpccHome() ? it : it.skip)("proves production on real HPCC", async () => {
      // Every machine trusts Let's Encrypt, but the rehearsal's stand-in for its certificates is self-signed.
      for (const { data } of stack.rehearsal.clusters.views().flatMap(({ secrets }) => secrets))
        if (data?.["tls.crt"]) appendFileSync(join(folder, "..", TRUSTED), `\n${atob(data["tls.crt"])}`);
      expect(await terminal.follow("production.md#5-prove-it")).to.include("The last one succeeded");
    });

    it("previews both stacks for a pull request, with the package's policy pack and the team's policy.json", async () => {
      writeFileSync(join(folder, "policy.json"), JSON.stringify({ "peak-vcpus": { ceiling: 4 } }));
      await terminal.run("bash .github/scripts/preview-all.sh comment.md");
      const comment = readFileSync(join(folder, "comment.md"), "utf8");
      expect(comment.match(/^##+ .*/gm).join()).to.equal(
        "## production,### The preview passed,## qa,### The preview passed",
      );
      expect(comment).to.match(/\[advisory\]\s+peak-vcpus/);
    });
  });
});
