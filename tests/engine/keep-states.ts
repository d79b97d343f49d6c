// `npx tsx tests/engine/keep-states.ts`: run once for each release. The files of earlier releases never change.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { Stack } from "./stack";

const STATES_FOLDER = join(__dirname, "..", "fixtures", "states");
const KEPT_STACKS = { default: {}, persistent: { external_storage_desired: true } };
/** These name the machine that made the state. */
const LOCAL = ["sourcePosition", "stackTrace"];

async function main() {
  mkdirSync(STATES_FOLDER, { recursive: true });
  for (const [name, settings] of Object.entries(KEPT_STACKS)) {
    const stack = await Stack.open(settings);
    await stack.up();
    const { resources, directory } = stack.world;
    const kept = JSON.stringify(
      { settings, cloud: { resources, directory }, state: await stack.state() },
      (key, value) => (LOCAL.includes(key) ? undefined : value),
    );
    writeFileSync(join(STATES_FOLDER, `${version}-${name}.json`), `${kept}\n`, { flag: "wx" });
    await stack.close();
  }
}

void main().then(() => process.exit());
