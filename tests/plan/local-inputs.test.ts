import { expect } from "chai";
import { HTPASSWD_LINE as ALICE } from "../settings";
import { faultsOf, htpasswdOf, planOf } from "./support";

const BOB = "bob:$apr1$r31.....$HqJZimcKQFAMYayBlzkrA/";
const CLEAN = `${ALICE}\n${BOB}\n`;
const FILE = { authn_htpasswd_filename: "users" };

describe("htpasswd text", () => {
  for (const [form, text] of Object.entries({
    "no final newline": `${ALICE}\n${BOB}`,
    CRLF: `${ALICE}\r\n${BOB}\r\n`,
    "CR alone": `${ALICE}\r${BOB}\r`,
    "a byte order mark": `\ufeff${CLEAN}`,
    "blank lines": `\n${ALICE}\n\n \t\n${BOB}\n\n`,
    comments: `# team: data\n${ALICE}\n  #carol:left\n${BOB}\n`,
    "stray spaces": `  ${ALICE.replace(":", " : ")}\t\n${BOB}\u00a0\n`,
    "a third field": `${ALICE}:Alice Smith\n${BOB}\n`,
  })) {
    it(`with ${form} gives the clean file, from a file or a setting`, () => {
      expect(htpasswdOf(planOf(FILE, { users: text }))).to.equal(CLEAN);
      expect(htpasswdOf(planOf({ authn_htpasswd: text }))).to.equal(CLEAN);
    });
  }

  it("keeps each hash that HPCC verifies, and names that are not ASCII", () => {
    const text = `josé:{SHA}VBPuJHI7uixaa6LQGWx4s+5GKNE=\nb:$6$rounds=5000$salt$${"x".repeat(86)}\nc:$2b$12$${"x".repeat(53)}\n`;
    expect(htpasswdOf(planOf({ authn_htpasswd: text }))).to.equal(text);
  });

  for (const [form, text, message] of [
    ["a plain-text password", `${ALICE}\nbob:hunter2`, /^Line 2: the password is plain text.*htpasswd -B/],
    ["an empty password", "bob:", /^Line 1: the password is plain text/],
    ["a crypt hash", "bob:rqXexS6ZhobKA", /^Line 1: .*cannot verify/],
    ["a hash cut short", ALICE.slice(0, -1), /^Line 1: .*cannot verify/],
    ["a line with no colon", `\r\n# users\r\nbob\r\n${ALICE}`, /^Line 3: no colon/],
    ["no user name", ALICE.replace("alice", ""), /^Line 1: no user name/],
    ["a domain before the user", `CORP\\${ALICE}`, /^Line 1: the user name has a backslash/],
    ["a user named twice", `${CLEAN}${ALICE}`, /^Line 3: .*already named/],
    ["only comments", "# nobody\n", /names no user/],
    ["many bad lines", "x\n".repeat(1000), /^Lines 1, 2, 3, 4, 5 and 995 more: no colon/],
    ["more than 512 KiB", "#".repeat(512 * 1024 + 1), /limit of 512 KiB/],
  ] as const) {
    it(`with ${form} is refused`, () => {
      const faults = faultsOf(FILE, { users: text });
      expect(faults.map(({ key }) => key)).to.deep.equal(["authn_htpasswd_filename"]);
      expect(faults[0].message).to.match(message);
    });
  }

  it("holds 7,000 users", () => {
    const text = Array.from({ length: 7000 }, (_, index) => `${index}${ALICE}\n`).join("");
    expect(htpasswdOf(planOf(FILE, { users: text }))).to.equal(text);
  });
});

describe("where the chart comes from", () => {
  const folder = (version: string) => ({ "charts/hpcc/Chart.yaml": `name: hpcc\r\nversion: ${version}\r\n` });
  const FOLDER = { hpcc_chart: "charts/hpcc" };

  it("is HPCC's repository, at the newest tested version", () => {
    const repository = "https://hpcc-systems.github.io/helm-chart";
    expect(planOf().chart).to.deep.equal({ chart: "hpcc", repository, version: "10.6.12" });
  });

  it("may be an OCI reference", () => {
    const chart = "oci://r.example.com/hpcc";
    expect(planOf({ hpcc_chart: chart, hpcc_version: "9.8.60" }).chart).to.deep.equal({ chart, version: "9.8.60" });
  });

  it("may be a folder, which sets the version", () => {
    expect(planOf(FOLDER, folder("9.8.60")).chart).to.deep.equal({ chart: "charts/hpcc", version: "9.8.60" });
  });

  for (const [what, typed, files, message] of [
    ["with no chart", {}, {}, /no file at charts\/hpcc\/Chart.yaml/],
    ["with too old a chart", {}, folder("8.12.0"), /no version from 9.4.4/],
    ["with a broken Chart.yaml", {}, folder("["), /no version from 9.4.4/],
    ["at another version", { hpcc_version: "9.4.4" }, folder("9.8.60"), /holds version 9.8.60.*is 9.4.4/],
  ] as const) {
    it(`is not a folder ${what}`, () => {
      expect(faultsOf({ ...FOLDER, ...typed }, files)[0].message).to.match(message);
    });
  }
});
