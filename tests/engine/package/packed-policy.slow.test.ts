import { cpSync, existsSync, mkdtempSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { stringify } from "yaml";
import { PROJECT_ROOT } from "../../../rehearsal/shared-data";
import { hasRehearsalTools } from "../../../rehearsal/tools";
import { installInto, isGitCheckout, MANIFEST, pack, snapshot } from "../../package/install";
import { REQUIRED } from "../../settings";
import { Stack } from "../stack";

const INSTALLED = join("node_modules", MANIFEST.name);
/** As docs/policy.md gives it. */
const PACK = join(INSTALLED, "dist", "policy");

describe("the policy pack, installed from npm pack", () => {
  let scratch: string;
  let folder: string;
  let stack: Stack;

  const writeProgram = (settings = {}) =>
    writeFileSync(
      join(folder, "index.ts"),
      `import { deploy } from "${MANIFEST.name}";\nexport = deploy(${JSON.stringify({ ...REQUIRED, ...settings })});\n`,
    );

  before(async function () {
    if (!hasRehearsalTools() || !isGitCheckout()) this.skip();
    scratch = mkdtempSync(join(tmpdir(), "hpcc-aks-packed-policy-"));
    const repository = await snapshot(join(scratch, "repository"));
    folder = await installInto(join(scratch, "my-platform"), (await pack(repository)).tarball);
    cpSync(join(PROJECT_ROOT, "tsconfig.pulumi.json"), join(folder, "tsconfig.json"));
    writeFileSync(join(folder, "Pulumi.yaml"), stringify({ name: "my-platform", runtime: "nodejs" }));
    stack = await Stack.open({}, folder);
    stack.configure({}, {});
    // The rehearsal runs Pulumi in a folder of its own, and the flags are relative.
    symlinkSync(join(folder, "node_modules"), join(stack.rehearsal.folder, "node_modules"));
  });
  beforeEach(() => writeProgram());
  after(async () => {
    await stack?.close();
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  });

  it("passes a library user's program, with the rules that its config.json leaves on", async () => {
    cpSync(join(folder, PACK, "config.json"), join(stack.rehearsal.folder, "policy.json"));
    const { output } = await stack.succeed(["preview", "--policy-pack", PACK, "--policy-pack-config", "policy.json"]);
    expect(output).to.include(`hpcc-aks@v${MANIFEST.version}`).and.not.include("can't run policy");
    // Only the calendar can make the default stack trip a rule.
    expect(output).to.not.match(/\[(advisory|mandatory)\]\s+(?!supported-kubernetes)\S/);
  });

  it("stops one that opens ECL Watch to the world, and runs every rule when given no config", async () => {
    writeProgram({ hpcc_user_ip_cidr_list: "0.0.0.0/0" });
    expect(await stack.fail(["preview", "--policy-pack", PACK]))
      .to.match(/\[mandatory\]\s+hpcc-not-open/)
      .and.match(/\[advisory\]\s+uptime-sla/);
  });

  it("is the only part that needs @pulumi/policy, and names it when it is missing", async () => {
    const sdk = join(folder, "node_modules", "@pulumi", "policy");
    renameSync(sdk, `${sdk}-removed`);
    try {
      await stack.succeed(["preview"]);
      expect(await stack.fail(["preview", "--policy-pack", PACK])).to.include("Cannot find module '@pulumi/policy'");
    } finally {
      renameSync(`${sdk}-removed`, sdk);
    }
  });

  it("comes with every page of the docs", () => {
    const pages = readdirSync(join(PROJECT_ROOT, "docs"), { recursive: true, encoding: "utf8" });
    expect(pages.filter((page) => !existsSync(join(folder, INSTALLED, "docs", page)))).to.deep.equal([]);
  });
});
