import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "chai";

const ROOT = join(__dirname, "..", "..");

describe("the path by which a Command finds an installed script", () => {
  const file = join(ROOT, "components", "aks", "scripts", "await-access");
  const pathWith = (env: object) => {
    const program = `
      require("@pulumi/pulumi").runtime.resetOptions("project", "stack", 1, "127.0.0.1:1", "127.0.0.1:1", false, "");
      require("./components/shared/script").installedScript(${JSON.stringify(file)}, {}).interpreter.at(-1)`;
    const options = { cwd: ROOT, env: { ...process.env, ...env }, encoding: "utf8" } as const;
    return execFileSync(process.execPath, ["--require", "tsx/cjs", "--print", program], options).trim();
  };

  it("starts at the program's folder, so that it is the same on every machine", () => {
    expect(pathWith({ PULUMI_NODEJS_MONITOR: "127.0.0.1:1" })).to.equal("components/aks/scripts/await-access.ts");
  });

  it("is absolute for an inline Automation API program, whose providers run in another folder", () => {
    expect(pathWith({})).to.equal(`${file}.ts`);
  });
});
