import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { stringify } from "yaml";
import { plan } from "../../cli/commands/plan/command";
import { findProject } from "../../cli/stack/project";
import { entryOf } from "../../cli/stack/settings";
import { HTPASSWD_LINE } from "../settings";
import { failureOf, REQUIRED, useScratch } from "./support/scratch";

describe("a project's program", () => {
  const scratch = useScratch();

  for (const main of ["src/", "src/index.ts"])
    it(`finds a setting's relative path beside the program, with main: ${main}`, async () => {
      mkdirSync(join(scratch.folder, "src"));
      scratch.write("Pulumi.yaml", `name: hpcc-aks\nruntime: nodejs\nmain: ${main}\n`);
      scratch.write("src/index.ts", 'import { deploy } from "pulumi-hpcc-aks";\nexport = deploy();\n');
      scratch.write("src/users", HTPASSWD_LINE);
      scratch.write("Pulumi.dev.yaml", JSON.stringify({ config: { ...REQUIRED, authn_htpasswd_filename: "users" } }));
      expect((await plan({ cwd: scratch.folder })).json).to.include({ stack: "dev" });
    });

  it("reads a value that Pulumi stored as !!binary as the program gets it", async () => {
    const stored = Buffer.from("\uFEFFglobal: {}", "utf16le").toString("base64");
    scratch.write("Pulumi.dev.yaml", `${stringify({ config: REQUIRED })}  helm_values: !!binary ${stored}\n`);
    expect((await failureOf(plan({ cwd: scratch.folder }))).message).to.match(/helm_values: .*UTF-16/);
  });

  it("names a no-break space in a stack file as the cause", async () => {
    for (const line of ["  debug:\u00a0true", "\u00a0\u00a0debug: true"]) {
      scratch.write("Pulumi.dev.yaml", `${stringify({ config: REQUIRED })}${line}\n  enable_thor: true\n`);
      expect((await failureOf(plan({ cwd: scratch.folder }))).message).to.match(/Line 6 .*no-break space/);
    }
  });

  it("is package.json's main, and not a script of that name", () => {
    const app = scratch.write("app.js", "");
    scratch.write("package.json", '\uFEFF{ "scripts": { "main": "pulumi up" }, "main": "app.js" }');
    expect(entryOf(findProject(scratch.folder))).to.equal(app);
  });
});
