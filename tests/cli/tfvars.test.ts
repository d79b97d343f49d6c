import { expect } from "chai";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { importTfvars } from "../../cli/commands/import/command";
import { readTfvars } from "../../cli/commands/import/tfvars";
import { sharedData } from "../../rehearsal/shared-data";
import { failureOf, useScratch } from "./support/scratch";

describe("reading .tfvars", () => {
  const scratch = useScratch();
  const valuesIn = async (path: string) =>
    Object.fromEntries((await readTfvars(path)).map(({ name, value }) => [name, value]));
  const read = (content: string | Buffer, name = "x.tfvars") => valuesIn(scratch.write(name, content));

  it("reads each sample as OpenTofu does, or refuses it on the same line", async function () {
    const folder = sharedData("tfvars") ?? this.skip();
    const samples = readdirSync(folder).filter((file) => file.endsWith(".tfvars"));
    expect(samples).to.not.have.length(0);
    for (const sample of samples) {
      const [values, refusal] = ["json", "error.txt"].map((end) =>
        sharedData("tfvars", `${sample.slice(0, 2)}.${end}`),
      );
      const reading = valuesIn(join(folder, sample));
      if (values) expect(await reading, sample).to.deep.equal(JSON.parse(readFileSync(values, "utf8")));
      else expect((await failureOf(reading)).message).to.include(`${/line \d+/.exec(readFileSync(refusal, "utf8"))}:`);
    }
  });

  // The values are those that OpenTofu 1.11 gives.
  for (const [expression, value] of Object.entries({
    '"$${a} $$${b} %%{c} $$ \\u0024{d} \\"é\\""': '${a} $${b} %{c} $$ ${d} "é"',
    '"a ${~ "b" ~} c"': "abc",
    '"${1}"': 1,
    "<<-END\n    a\\n\n      b\n    END": "a\\n\n  b\n",
    "(2 - 3 - 4) * -2 + 8 / 2 + -7 % 3": 13,
    "[!true, null, 007, 1.50, 1e3]": [false, null, 7, 1.5, 1000],
    '{ ñ = 1, "b c" : 2, 3 = 4, ("d") = 5, ñ = 6 }': { ñ: 6, "b c": 2, 3: 4, d: 5 },
  })) {
    it(`evaluates ${JSON.stringify(expression)}`, async () => {
      expect(await read(`# Zoë\nx = ${expression}`)).to.deep.equal({ x: value });
    });
  }

  for (const [expression, cause] of Object.entries({
    eastus: "If this is text, quote it",
    'upper("a")': "Function calls",
    "[for a in [1] : a]": "for expression",
    "true ? 1 : 2": "conditional",
    '"n${1 + 1}"': "template",
    "7 / 2": "whole numbers",
    "[1][0]": "This kind of expression",
    "12345678901234567890": "would lose digits",
  })) {
    it(`refuses ${expression} by name and line`, async () => {
      const { message } = await failureOf(read(`a = 1\nb = {\n  c = ${expression}\n}\n`));
      expect(message).to.include("line 3: b: ").and.include(cause);
    });
  }

  it("gives the line of a fault, and never the value there", async () => {
    for (const [name, content] of [
      ["x.tfvars.json", '{"a": "b",\n"password": Hunter2pw}'],
      ["x.tfvars.json", '{"a": "b",\n"password": "Hunter2pw" "c": 1}'],
      ["x.tfvars", 'a = "b"\npassword = Hunter2pw'],
    ]) {
      expect((await failureOf(read(content, name))).message)
        .to.include("line 2: ")
        .and.not.include("Hunter");
    }
  });

  it("refuses a key that JSON repeats, at any depth", async () => {
    for (const content of ['{"a": true,\n\t"a": false}', '{"tags": {"a": 1,\n"\\u0061": 2}}'])
      expect((await failureOf(read(content, "x.json"))).message).to.include("line 2: a is given twice");
    expect(await read('{"a": {"a": 1}, "b": {"a": 2}}', "x.json")).to.have.keys("a", "b");
  });

  it("refuses deep nesting with a message", async () => {
    const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);
    expect((await failureOf(read(`{"a": ${nested(20_000)}}`, "x.json"))).message).to.include("nested too deeply");
    expect((await failureOf(read(`a = ${nested(120)}`))).message).to.include("nested too deeply");
  });

  it("reads a byte-order mark, CRLF and JSON", async () => {
    expect(await read('\uFEFFa = 1\r\nb = "c"\r\n')).to.deep.equal({ a: 1, b: "c" });
    expect(await read('{"a": "${b}"}', "x.tfvars.json")).to.deep.equal({ a: "${b}" });
  });

  it("names the cause of a file that it cannot read", async () => {
    const cause = async (content: string | Buffer, name?: string) => (await failureOf(read(content, name))).message;
    expect(await cause("a = 1\nextra_tags {\n}\n")).to.include("line 2: extra_tags is a block");
    expect(await cause("a = 1\na = 2\n"))
      .to.include("line 2: Attribute redefined")
      .and.include("set on line 1");
    expect(await cause(Buffer.from("\uFEFFa = 1", "utf16le"))).to.include("not UTF-8");
    expect(await cause("#".repeat(200_000))).to.include("limit of 128 KiB");
    expect(await cause("[1]", "x.json")).to.include("one JSON object");
  });
});

describe("an import with nothing to take", () => {
  const scratch = useScratch();
  const failureWith = (text: string) =>
    failureOf(importTfvars(scratch.write("lite.tfvars", text), { cwd: scratch.folder, dryRun: true }));

  it("fails, and says that the file is empty or gives no setting", async () => {
    expect((await failureWith(" \n")).message).to.match(/lite.tfvars is empty\.$/);
    expect((await failureWith("resource_groups = {}\nauto_connect = true\n")).message).to.include("gives no setting");
  });
});
