// The table at the end of docs/changing-a-live-cluster.md.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SETTING_GROUPS } from "../../components/plan/features";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";

const PAGE = join(PROJECT_ROOT, "docs", "changing-a-live-cluster.md");
const HEADER = "| Setting | An edit |\n| --- | --- |\n";

export function documentedEffects(): Record<string, string> {
  const rows = readFileSync(PAGE, "utf8")
    .split(HEADER)[1]
    .matchAll(/^\| `(\w+)` \| (.*) \|$/gm);
  return Object.fromEntries([...rows].map(([, setting, effect]) => [setting, effect]));
}

export function writeEffects(effects: Record<string, string>) {
  const rows = Object.values(SETTING_GROUPS)
    .flatMap(Object.keys)
    .map((setting) => `| \`${setting}\` | ${effects[setting]} |\n`);
  writeFileSync(PAGE, readFileSync(PAGE, "utf8").split(HEADER)[0] + HEADER + rows.join(""));
}
