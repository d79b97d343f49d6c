#!/usr/bin/env node
// Starts the command. The installed package holds only compiled code. A checkout runs its source, which is never stale.
const { existsSync } = require("node:fs");
const { join } = require("node:path");

const root = join(__dirname, "..");

if (!existsSync(join(root, "cli", "main.ts"))) {
  require("../dist/cli/main.js");
} else if (existsSync(join(root, "node_modules", "tsx"))) {
  import("tsx").then(() => require("../cli/main.ts"));
} else {
  console.error(`The npm packages are not installed. Run \`npm ci\` in ${root}.`);
  process.exitCode = 3;
}
