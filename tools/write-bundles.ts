// `npm run bundle`: run it after an edit of the code of a `*.stored.ts` file, or of anything that one imports.
import { writeFileSync } from "node:fs";
import { BUNDLES_FILE, bundleStoredScripts } from "./bundles";

void bundleStoredScripts().then((bundles) => writeFileSync(BUNDLES_FILE, `${JSON.stringify(bundles, null, 2)}\n`));
