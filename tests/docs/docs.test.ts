import { CHANGES_PAGE, changesPage } from "./change-table";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { anchorOf } from "./how-to";
import { SETTINGS_PAGE, settingsPage } from "./settings-page";

const PAGES = readdirSync(join(PROJECT_ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const read = (page) => readFileSync(join(PROJECT_ROOT, page), "utf8");
const anchorsOf = (page) => [...read(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => anchorOf(heading));

describe("the docs", () => {
  it("have the pages that the settings' definitions give (update them with `npm run docs`)", () => {
    expect(readFileSync(SETTINGS_PAGE, "utf8")).to.equal(settingsPage());
    expect(readFileSync(CHANGES_PAGE, "utf8")).to.equal(changesPage());
  });

  it("are all listed in the README", () => {
    expect(PAGES.filter((page) => !read("README.md").includes(`(${page})`))).to.deep.equal([]);
  });

  it("link only to files and headings that exist", () => {
    const broken = ["README.md", "CHANGELOG.md", ...PAGES].flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
        .filter(([, file, anchor]) => {
          const target = file ? join(dirname(page), file) : page;
          return !existsSync(join(PROJECT_ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
        })
        .map(([link]) => `${page} ${link}`),
    );
    expect(broken).to.deep.equal([]);
  });
});
