import { htpasswdOf } from "../plan/support";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { textReader } from "../../components/machine/files";
import { makePlan } from "../../components/plan";
import { HTPASSWD_LINE, REQUIRED } from "../settings";

describe("files that settings name", () => {
  let folder: string;
  before(() => (folder = mkdtempSync(join(tmpdir(), "hpcc-files-"))));
  after(() => rmSync(folder, { recursive: true }));

  const planWith = (typed: object) => makePlan({ ...REQUIRED, ...typed }, textReader(folder));
  function loginsIn(bytes: string | Buffer, path = "my users") {
    writeFileSync(join(folder, "my users"), bytes);
    return htpasswdOf(planWith({ authn_htpasswd_filename: path }));
  }

  it("reads a file as Notepad saves it, by a relative or an absolute path", () => {
    for (const path of ["my users", "./my users", join(folder, "my users")])
      expect(loginsIn(`\ufeff${HTPASSWD_LINE}\r\n\r\n`, path)).to.equal(`${HTPASSWD_LINE}\n`);
  });

  for (const [form, bytes] of Object.entries({
    "UTF-16": Buffer.from(`\ufeff${HTPASSWD_LINE}\r\n`, "utf16le"),
    "UTF-16 with no byte order mark": Buffer.from(HTPASSWD_LINE, "utf16le"),
    "Latin-1": Buffer.from(`é${HTPASSWD_LINE}`, "latin1"),
  })) {
    it(`asks for UTF-8 in place of ${form}`, () => {
      expect(() => loginsIn(bytes)).to.throw(/not UTF-8 text. Save (it|the file) as UTF-8/);
    });
  }

  it("refuses an empty file, and one over the limit", () => {
    expect(() => loginsIn("")).to.throw("names no user");
    expect(() => loginsIn(Buffer.alloc(512 * 1024 + 1, 0xff))).to.throw("limit of 512 KiB");
  });

  it("says where it looked for a file that is absent, or is a folder", () => {
    expect(() => loginsIn("", "absent")).to.throw(`There is no file at ${join(folder, "absent")}.`);
    expect(() => loginsIn("", ".")).to.throw(`There is no file at ${folder}.`);
  });

  it("says the same of a packed chart given as a folder", () => {
    writeFileSync(join(folder, "hpcc.tgz"), "");
    expect(() => planWith({ hpcc_chart: "hpcc.tgz" })).to.throw(/There is no file at .*Chart.yaml/);
  });
});
