// The plain JavaScript that starts the scripts and the command, each in a small project of its own.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { runProcess } from "../../rehearsal/run-process";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { MANIFEST } from "./install";

describe("the launchers", () => {
  let folder: string;
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), "hpcc-aks launch-"));
    for (const file of ["tools/run.cjs", "tools/prepare.cjs", "bin/hpcc-aks.cjs"])
      cpSync(join(PROJECT_ROOT, file), join(folder, file));
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  function write(file: string, text: string) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }

  function linkTsx() {
    mkdirSync(join(folder, "node_modules"), { recursive: true });
    symlinkSync(join(PROJECT_ROOT, "node_modules", "tsx"), join(folder, "node_modules", "tsx"));
  }

  const node = (args: string[], env = {}) => runProcess(process.execPath, args, { cwd: folder, env });

  describe("of npm's scripts", () => {
    const LOCKED = {
      "": { version: "0.1.0" },
      "node_modules/library": { version: "2.0.0" },
      "node_modules/for-another-platform": { version: "1.0.0", optional: true },
    };
    // @pulumi/policy writes its version with a "v", which the lock file leaves out.
    const INSTALLS = `
      const fs = require("node:fs");
      fs.appendFileSync("npm.log", process.argv.slice(2).join(" ") + "\\n");
      fs.mkdirSync("node_modules/library", { recursive: true });
      fs.writeFileSync("node_modules/library/package.json", '{ "version": "v2.0.0" }');
      console.log("added 1 package");`;
    const run = () => node(["tools/run.cjs", "script.ts", "a b", "--json"], { npm_execpath: join(folder, "npm.cjs") });
    const npmCalls = () => readFileSync(join(folder, "npm.log"), "utf8").trim().split("\n");

    beforeEach(() => {
      linkTsx();
      write("package-lock.json", JSON.stringify({ packages: LOCKED }));
      write("npm.cjs", INSTALLS);
      write("script.ts", "const args: string[] = process.argv.slice(2); console.log(args.join()); process.exit(7);");
    });

    it("install what is missing once, say so on standard error, and pass on the arguments and the exit code", async () => {
      const first = await run();
      expect(first).to.include({ code: 7, stdout: "a b,--json\n" });
      expect(first.stderr).to.match(/^Installing the npm packages.*\nadded 1 package\n$/);
      expect(await run()).to.include({ code: 7, output: "a b,--json\n" });
      expect(npmCalls()).to.have.length(1);
      expect(npmCalls()[0]).to.match(/^install --no-save --include=dev --ignore-scripts/);
    });

    it("install again when the lock file names another version", async () => {
      write("node_modules/library/package.json", '{ "version": "1.0.0" }');
      expect((await run()).code).to.equal(7);
      expect(npmCalls()).to.have.length(1);
    });

    it("stop, and say what to do, if npm fails", async () => {
      write("npm.cjs", "process.exit(1);");
      const { code, stdout, stderr } = await run();
      expect([code, stdout]).to.deep.equal([1, ""]);
      expect(stderr).to.include("Run `npm ci`");
    });

    it("start `npm test` and `npm run rehearse`", () => {
      for (const name of ["test", "rehearse"])
        expect(MANIFEST.scripts[name]).to.match(/^node tools\/run\.cjs [\w/. ]+$/);
    });
  });

  describe("of the command", () => {
    beforeEach(() => write("dist/cli/main.js", 'console.log("compiled");'));
    const run = () => node([MANIFEST.bin["hpcc-aks"]]);

    it("run the compiled code in an installed package", async () => {
      expect((await run()).output).to.equal("compiled\n");
    });

    it("run the source in a checkout, as it is now", async () => {
      linkTsx();
      for (const text of ["first", "edited"]) {
        write("cli/main.ts", `console.log("${text}" as string);`);
        expect((await run()).output).to.equal(`${text}\n`);
      }
    });

    it("say what to do in a checkout that has no packages", async () => {
      write("cli/main.ts", "");
      const { code, stderr } = await run();
      expect(code).to.equal(3);
      expect(stderr).to.include("Run `npm ci`");
    });
  });

  it("compile the package for an install or a tarball, but not for npx", async () => {
    write("node_modules/typescript/bin/tsc", 'require("node:fs").mkdirSync("dist");');
    write("tools/copy-scripts.cjs", "");
    for (const [npm_command, compiles] of [
      ["exec", false],
      ["install", true],
    ]) {
      expect((await node(["tools/prepare.cjs"], { npm_command })).code).to.equal(0);
      expect(existsSync(join(folder, "dist")), `npm ${npm_command}`).to.equal(compiles);
    }
  });
});
