import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { draftPlan } from "../../components/plan";
import { formatDiagnostic, isError } from "../../components/util/diagnostics";
import { deployInProcess } from "../components/in-process";
import { PUBLIC_KEYS, REQUIRED } from "../settings";
import { faultsOf, planOf } from "../plan/support";

const [ONE, TWO] = PUBLIC_KEYS;
const refusal = (typed) => faultsOf(typed).map(formatDiagnostic).join("\n");
function valuesOf(typed) {
  return planOf(typed).values.merged;
}

describe("code_signing_public_keys", () => {
  const read = (typed) => planOf({ code_signing_public_keys: typed }).settings.code_signing_public_keys;
  const WAYS = {
    "a list": [ONE, TWO],
    "JSON text": JSON.stringify([ONE, TWO]),
    "one text": ONE + TWO,
    "a Windows file": `\uFEFF${ONE}\n${TWO}`.replaceAll("\n", "\r\n"),
    "indented lines": (ONE + TWO).replace(/^/gm, "    "),
    "lines that YAML has joined": (ONE + TWO).replaceAll("\n", " "),
    "headers and a mail's words around them": `Hello,\n${ONE.replace("\n", "\nComment: https://example.com\n")}and\n${TWO}`,
    "no checksum": (ONE + TWO).replace(/^=....\n/gm, ""),
    "a key twice": [ONE, TWO, ONE],
  };
  for (const [way, typed] of Object.entries(WAYS))
    it(`reads ${way} as gpg printed it`, () => expect(read(typed)).to.deep.equal([ONE, TWO]));

  it("says what is wrong with any other text, and shows none of it", () => {
    const lines = ONE.split("\n");
    for (const [typed, cause] of [
      [ONE.replaceAll("PUBLIC", "PRIVATE"), "private key"],
      [lines.toSpliced(3, 1).join("\n"), "damaged"],
      [lines.slice(0, 5).join("\n"), "cut short"],
      ["team.asc", "a key's text"],
      [{ team: ONE }, "a key's text"],
    ])
      expect(refusal({ code_signing_public_keys: typed }))
        .to.include(cause)
        .and.not.include(lines[2].slice(0, 9));
  });

  it("numbers the keys without a gap, around those of helm_values", () => {
    const helm_values = { secrets: { codeVerify: { "gpg-public-key-2": "theirs" } } };
    const { codeVerify } = valuesOf({ enable_code_security: true, code_signing_public_keys: PUBLIC_KEYS, helm_values })
      .secrets as never;
    expect(Object.keys(codeVerify).sort()).to.deep.equal([1, 2, 3, 4].map((number) => `gpg-public-key-${number}`));
    expect(new Set(Object.values(codeVerify)).size).to.equal(4);
  });

  it("warns that it does nothing without code security", () => {
    expect(planOf({ code_signing_public_keys: ONE }).warnings.join()).to.include("until enable_code_security is true");
  });
});

describe("ecl_secrets", () => {
  it("keeps each value as it was given", () => {
    const values = { quoted: '"a"', spaced: " a \n", angled: "<a>", digits: "007", nothing: "null", list: "[a]" };
    for (const ecl_secrets of [{ app: values }, JSON.stringify({ app: values })])
      expect(planOf({ ecl_secrets }).settings.ecl_secrets).to.deep.equal({ app: values });
  });

  it("refuses what HPCC would not find, and shows no value", () => {
    for (const [ecl_secrets, cause] of [
      [{ Billing: { token: "hunter22" } }, "lower-case"],
      [{ my_app: { token: "hunter22" } }, "lower-case"],
      [{ app: { "1st": "hunter22" } }, "starts with a letter"],
      [{ app: "hunter22" }, "a map from a key to its value"],
      [{ app: { token: { a: "hunter22" } } }, "Give text"],
      [{ app: { token: 1.1 } }, "put it in quotes"],
      [{ app: { token: "" } }, "empty"],
      [{ "http-connect-app": { password: "hunter22" } }, "no key url"],
    ])
      expect(refusal({ ecl_secrets })).to.include(cause).and.not.include("hunter22");
  });

  it("hides no fault of helm_values while it is encrypted", () => {
    const typed = { ...REQUIRED, helm_values: { esp: { eclwatch: { auth: "none" } } } };
    const { diagnostics } = draftPlan(typed, () => "", ["ecl_secrets"], ["ecl_secrets"]);
    expect(
      diagnostics
        .filter(isError)
        .map(({ key }) => key)
        .join(),
    ).to.include("helm_values.esp");
  });
});

describe("the git login", () => {
  const storeFor = async (typed) => {
    const deployment = await deployInProcess({ ecl_git_username: "gitlab+deploy-token-12", ...typed });
    const secret = deployment.resources.find(
      ({ kind, inputs }) => kind === "Secret" && inputs.metadata.name === "hpcc-git",
    );
    return atob(secret.inputs.data.credentials);
  };

  it("needs both parts", () => {
    expect(refusal({ ecl_git_username: "builder" })).to.include("ecl_git_token");
  });

  it("is given by real git, as it was typed, to the named hosts alone", async () => {
    const ecl_git_token = "a:b@c/d %41";
    const store = await storeFor({
      ecl_git_token,
      ecl_git_hosts: "https://GitLab.example.com/team/x.git, git.corp:8443",
    });
    const folder = mkdtempSync(join(tmpdir(), "hpcc-aks-git-"));
    writeFileSync(join(folder, "store"), store);
    const env = { PATH: process.env.PATH, GIT_TERMINAL_PROMPT: "0", GIT_CONFIG_NOSYSTEM: "1" };
    const answerFor = (url: string) =>
      spawnSync("git", ["-c", "credential.helper=store --file=store", "credential", "fill"], {
        cwd: folder,
        env,
        input: `url=${url}\n`,
      })
        .stdout.toString()
        .replace(/^(protocol|host)=.*\n/gm, "");
    const given = ["https://gitlab.example.com/a", "https://git.corp:8443/a"].map(answerFor);
    const others = ["https://github.com", "http://gitlab.example.com", "https://gitlab.example.com.example.org"];
    const withheld = others.map(answerFor);
    rmSync(folder, { recursive: true });
    expect(new Set(given)).to.have.keys(`username=gitlab+deploy-token-12\npassword=${ecl_git_token}\n`);
    expect(new Set(withheld)).to.have.keys("");
  });
});
