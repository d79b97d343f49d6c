// Adds to dist what tsc changes or leaves out.
const { cpSync } = require("node:fs");

// tsc indents the Commands' scripts anew. Their text is kept in the state, so the package must hold them as written.
for (const folder of ["components/scripts", "components/features/backup/scripts"])
  cpSync(folder, `dist/${folder}`, { recursive: true, filter: (file) => !file.endsWith(".ts") });

cpSync("cli/commands/backup/prepare-dali.sh", "dist/cli/commands/backup/prepare-dali.sh");

// Pulumi knows a policy pack by its PulumiPolicy.yaml, and takes the version from the package.json beside it.
for (const file of ["PulumiPolicy.yaml", "package.json", "config.json"])
  cpSync(`policy/${file}`, `dist/policy/${file}`);
