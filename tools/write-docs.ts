// `npm run docs`: rewrites the two pages that follow from the settings' definitions.
import { writeFileSync } from "node:fs";
import { CHANGES_PAGE, changesPage } from "../tests/docs/change-table";
import { SETTINGS_PAGE, settingsPage } from "../tests/docs/settings-page";

writeFileSync(SETTINGS_PAGE, settingsPage());
writeFileSync(CHANGES_PAGE, changesPage());
