import { expect } from "chai";
import { readSettings } from "../../components/plan/read";
import { REQUIRED } from "../settings";
import { HELM_READS } from "./samples";

const read = (helm_values) => readSettings({ ...REQUIRED, helm_values });
const nested = (levels: number) => `${"{a: ".repeat(levels)}1${"}".repeat(levels)}`;
const bomb = (levels: number) =>
  Array.from({ length: levels }, (_, n) => `a${n}: &a${n} [${n ? `*a${n - 1}, `.repeat(9) : ""}x]`).join("\n");

describe("reading helm_values", () => {
  for (const [what, [text, values]] of Object.entries(HELM_READS))
    it(`takes ${what} as Helm does`, () => expect(read(text).settings.helm_values).to.deep.equal(values));

  it("takes a map as shells, word processors and Terraform spell it", () => {
    for (const text of [`'{"a":"b"}'`, "{“a”:“b”}", '{ a = "b" }', 'a = "b"\n', "---\n---\na: b\n---\n"])
      expect(read(text).settings.helm_values, text).to.deep.equal({ a: "b" });
  });

  it("keeps __proto__ a key like any other", () => {
    expect(JSON.stringify(read("__proto__: {a: 1}").settings.helm_values)).to.equal('{"__proto__":{"a":1}}');
  });

  const itself: Record<string, unknown> = {};
  itself.a = itself;
  const refused: [string, unknown, RegExp][] = [
    ["a tab", "a:\n\tb: hunter2", /^Line 2, column 1: .*tab/],
    ["a no-break space", "a:\n  b:\u00a0hunter2", /^Line 2, .*no-break space/],
    ["an open quote", 'a: 1\nb: "hunter2', /^Line 2, .*closing quote/],
    ["a bad escape", 'a: 1\nb: "\\hunter2"', /^Line 2, .*backslash/],
    ["a stray word", "a: 1\nb: |hunter2\n  c", /^Line 2, /],
    ["a colon in a value", "a: 1\nb: hunter2: c", /^Line 2, .*colon/],
    ["an unknown alias", "a: 1\nb: *hunter2", /^Line 2, column 4: No anchor/],
    ["an alias in its anchor", "a: &hunter2 {b: *hunter2}", /^Line 1, .*its own anchor/],
    ["a merge of no map", "a:\n  <<: hunter2", /^Line 2, .*merge key/],
    ["a template", "a: {{ hunter2 }}", /^Line 1, .*key must be text/],
    ["infinity", "a: .inf", /^Line 1, .*infinite/],
    ["a second document", "a: 1\n---\nb: hunter2", /^Line 3, .*second document/],
    ["a file's name", "hunter2.yaml", /helm_values < values.yaml/],
    ["one level too many", nested(33), /limit of 32 levels/],
    ["deep brackets", "[".repeat(90_000), /^Line 1, column 3\d: .*limit of 32 levels/],
    ["a map that holds itself", itself, /limit of 32 levels/],
    ["aliases that multiply", bomb(20), /aliases expand/],
    ["one byte too many", `a: ${"x".repeat(96 * 1024 - 2)}`, /limit of 96 KiB/],
    ["a large map", { a: "x".repeat(96 * 1024) }, /limit of 96 KiB/],
  ];
  for (const [what, typed, message] of refused) {
    it(`refuses ${what} with the cause, and quotes nothing`, () => {
      const { faults } = read(typed);
      expect(faults.map(({ key }) => key)).to.deep.equal(["helm_values"]);
      expect(faults[0].message).to.match(message);
      expect(JSON.stringify(faults)).to.not.include("hunter2");
    });
  }

  it("takes values at each limit", () => {
    for (const text of [nested(32), `a: ${"x".repeat(96 * 1024 - 3)}`, `a: &a 1\nb: [${"*a, ".repeat(500)}]`])
      expect(read(text).faults).to.deep.equal([]);
  });
});
