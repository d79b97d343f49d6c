// Compiles the package into dist. npm runs this when it installs, packs or links the project.
const { execFileSync } = require("node:child_process");

// `npx hpcc-aks` links the checkout into npm's cache, and hides this script's output. The command needs no dist there.
if (process.env.npm_command !== "exec") {
  execFileSync(process.execPath, [require.resolve("typescript/bin/tsc"), "--noCheck"], { stdio: "inherit" });
  require("./copy-scripts.cjs");
}
