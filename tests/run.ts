// `npm test` and `npm run test:slow`, each `[-- --brief <mocha arguments>]`: installs the rehearsal's tools if it can,
// runs the tier's files, and says which checks were left out or lacked their data.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import { missingData } from "../rehearsal/missing-data";
import { PROJECT_ROOT } from "../rehearsal/shared-data";
import { ALL_TOOLS, installMissing, TOOLS_FOLDER } from "../rehearsal/tools";
import { MAIN_VERSIONS } from "./chart/scenarios";

/** What `--brief` leaves out. They take half of the slow tier's time, which would put CI past 30 minutes. */
const LONGEST = [
  "backup",
  "components",
  "edits/each-setting",
  "edits/live-edits",
  "examples",
  "how-to",
  "init",
  "mirror",
  "operations/edits",
  "operations/report",
  "package/own-repository",
  "package/package",
  "package/packed-policy",
  "package/policy",
  "package/unknown-settings",
  "recovery/mishaps",
  "recovery/sweep",
  "rehearse-command",
  "terraform-example",
  "../guard/random-edits",
].map((name) => join("engine", `${name}.slow.test.ts`));

const missing = installMissing(ALL_TOOLS);
if (missing) console.error(`${missing}\nThe tests that need them are skipped.`);

const [tier, ...args] = process.argv.slice(2).filter((arg) => arg !== "--brief");
const leftOut = tier === "slow" && process.argv.includes("--brief") ? LONGEST : [];
const inTier = readdirSync(__dirname, { recursive: true, encoding: "utf8" }).filter(
  (file) =>
    file.endsWith(".test.ts") && file.endsWith(".slow.test.ts") === (tier === "slow") && !leftOut.includes(file),
);
// Whole deployments go first, so that the workers finish together.
const ordered = new Set([
  ...["hpcc", "engine"].flatMap((folder) => inTier.filter((file) => file.startsWith(folder))),
  ...inTier,
]);
const files = args.some((arg) => arg.endsWith(".test.ts")) ? [] : [...ordered].map((file) => join("tests", file));
const jobs = String(Math.max(2, Math.min(4, availableParallelism())));
const { status } = spawnSync(
  process.execPath,
  [
    join(PROJECT_ROOT, "node_modules/mocha/bin/mocha.js"),
    ...["--parallel", "--jobs", jobs, "--forbid-only", "--exit", "--reporter", "./tests/reporter.cjs"],
    ...files,
    ...args,
  ],
  {
    cwd: PROJECT_ROOT,
    stdio: "inherit",
    env: { ...process.env, PATH: `${TOOLS_FOLDER}${delimiter}${process.env.PATH}` },
  },
);
for (const line of missingData(MAIN_VERSIONS)) console.log(line);
for (const file of leftOut) console.log(`tests/${file} did not run: --brief leaves it out.`);
process.exitCode = status ?? 1;
