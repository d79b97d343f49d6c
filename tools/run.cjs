// `node tools/run.cjs FILE [ARGUMENTS]`: installs the npm packages if any is missing, then runs a TypeScript file.
// It has to work in a fresh clone, so it is plain JavaScript and uses nothing but Node.
const { spawnSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { join, resolve } = require("node:path");

const root = join(__dirname, "..");
const readJson = (...parts) => JSON.parse(readFileSync(join(root, ...parts), "utf8"));

function installedVersion(folder) {
  try {
    return readJson(folder, "package.json").version.replace(/^v/, "");
  } catch {
    return undefined;
  }
}

/** How many packages of the lock file are absent or at another version. The optional ones depend on the platform. */
function countMissing() {
  return Object.entries(readJson("package-lock.json").packages).filter(
    ([folder, { version, optional, devOptional }]) =>
      folder !== "" && !optional && !devOptional && installedVersion(folder) !== version,
  ).length;
}

function install() {
  // On Windows `npm` is a batch file, which only a shell can start. `npm run` says where npm's own JavaScript is.
  const npm = process.env.npm_execpath;
  if (!npm) return false;
  const flags = ["--no-save", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=warn"];
  // Standard output is kept for the script, which may print JSON.
  return spawnSync(process.execPath, [npm, "install", ...flags], { cwd: root, stdio: ["ignore", 2, 2] }).status === 0;
}

const missing = countMissing();
if (missing > 0) {
  console.error(`Installing the npm packages of package-lock.json (${missing} missing or at another version).`);
  if (!install()) {
    console.error("The npm packages could not be installed. Run `npm ci`, then try again.");
    process.exit(1);
  }
}

process.argv.splice(1, 2, resolve(process.argv[2]));
import("tsx").then(() => require(process.argv[1]));
