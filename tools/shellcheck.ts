// Part of `npm run lint`: runs ShellCheck on every shell script in the repository.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { installMissing, tool } from "../rehearsal/tools";

const missing = installMissing(["shellcheck"]);
if (missing !== undefined) throw new Error(missing);
const scripts = execFileSync("git", ["ls-files", "--cached", "--others", "--exclude-standard"], { encoding: "utf8" })
  .split("\n")
  .filter((file) => existsSync(file) && statSync(file).isFile())
  .filter((file) => file.endsWith(".sh") || /^#!.*\b(ba)?sh\b/.test(readFileSync(file, "utf8")));
const flags = ["--external-sources", "--source-path=SCRIPTDIR"];
process.exitCode = spawnSync(tool("shellcheck"), [...flags, ...scripts], { stdio: "inherit" }).status ?? 1;
