// Adds to dist what tsc leaves out.
const { cpSync, readdirSync } = require("node:fs");

for (const folder of ["components", "cli"])
  for (const file of readdirSync(folder, { recursive: true }))
    if (/\.(sh|awk|jq)$/.test(file)) cpSync(`${folder}/${file}`, `dist/${folder}/${file}`);

// Pulumi knows a policy pack by its PulumiPolicy.yaml, and takes the version from the package.json beside it.
for (const file of ["PulumiPolicy.yaml", "package.json", "config.json"])
  cpSync(`policy/${file}`, `dist/policy/${file}`);
