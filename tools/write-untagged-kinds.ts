// `npm run untagged-kinds`: rewrites the policy pack's list of kinds that take no tags, after an upgrade of Azure's SDK.
import { writeFileSync } from "node:fs";
import { untaggedKindsInSdk } from "../tests/policy/untagged-kinds";

const lines = Object.entries(untaggedKindsInSdk()).map(([module, kinds]) => `  "${module}": ${JSON.stringify(kinds)}`);
writeFileSync("policy/reading/untagged-kinds.json", `{\n${lines.join(",\n")}\n}\n`);
