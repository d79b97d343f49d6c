// The table at the end of docs/changing-a-live-cluster.md.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SETTINGS } from "../../components/plan/features";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";

export const CHANGES_PAGE = join(PROJECT_ROOT, "docs", "changing-a-live-cluster.md");
const HEADER = "| Setting | An edit |\n| --- | --- |\n";

export const declaredEffect = (name: string) => SETTINGS[name].effect ?? "in place";

export function changesPage(): string {
  const rows = Object.keys(SETTINGS).map(
    (name) => `| \`${name}\` | ${declaredEffect(name).replace("deletes data", "**$&**")} |\n`,
  );
  return readFileSync(CHANGES_PAGE, "utf8").split(HEADER)[0] + HEADER + rows.join("");
}
