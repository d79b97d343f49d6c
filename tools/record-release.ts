// `npm run record-release`: run once, at the commit of a release. The records of earlier releases never change.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { version } from "../package.json";
import { PROJECT_ROOT } from "../rehearsal/shared-data";
import { DEPLOYMENTS } from "../tests/components/deployments";
import { Stack } from "../tests/engine/stack";
import { recordOf } from "../tests/releases/records";

const STACKS = { ...DEPLOYMENTS, persistent: { external_storage_desired: true } };
/** These name the machine that made the state. */
const LOCAL = ["sourcePosition", "stackTrace"];

function npm(args: string[], env = {}) {
  execFileSync("npm", args, { cwd: PROJECT_ROOT, stdio: "inherit", env: { ...process.env, ...env } });
}

function recordCommands() {
  mkdirSync(recordOf(version, "commands"));
  npm(["test", "--", "tests/releases/commands.slow.test.ts"], { HPCC_AKS_RECORD: version });
}

async function recordStacks() {
  mkdirSync(recordOf(version, "stacks"));
  for (const [name, settings] of Object.entries(STACKS)) {
    const stack = await Stack.open(settings);
    await stack.up();
    const { resources, directory } = stack.world;
    const kept = JSON.stringify(
      { settings, cloud: { resources, directory }, state: await stack.state() },
      (key, value) => (LOCAL.includes(key) ? undefined : value),
    );
    writeFileSync(recordOf(version, "stacks", `${name}.json`), `${kept}\n`);
    await stack.close();
  }
}

// Fails if this version has been recorded.
mkdirSync(recordOf(version));
recordCommands();
void recordStacks().then(() => process.exit());
