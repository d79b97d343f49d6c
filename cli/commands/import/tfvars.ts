// The variables in a .tfvars file, each with its line.
import { getExpressionAst, parse } from "@cdktn/hcl2json";
import { type Document, parseDocument } from "yaml";
import { textReader } from "../../../components/machine/files";
import { isTooDeep } from "../../../components/settings/limits";
import { lineAt, repeatedKey } from "../../../components/settings/structured-text";
import { isMap, messageOf } from "../../../components/util/values";
import { Failure, inFile } from "../../shared/failure";
import { evaluate, type HclNode, pairsOf, Unevaluated } from "./expressions";

const LARGEST_FILE_KIB = 128;
const NESTED = "An expression is nested too deeply to read.";

export interface Variable {
  readonly name: string;
  readonly value: unknown;
  /** Absent in a JSON file. */
  readonly line?: number;
}

export function sourcePosition(path: string, line: number | undefined): string {
  return line === undefined ? path : `${path}, line ${line}`;
}

export async function readTfvars(path: string): Promise<Variable[]> {
  const text = inFile(path, () => textReader(".")(path, LARGEST_FILE_KIB * 1024));
  if (text.trim() === "") throw new Failure(`${path} is empty.`);
  return /\.json$/i.test(path) ? fromJson(path, text) : fromHcl(path, text);
}

/** Parses JSON as YAML, because the YAML parser gives the positions of keys and errors. */
function parseWithPositions(text: string): Document {
  return parseDocument(text, { schema: "json", uniqueKeys: false, prettyErrors: false, logLevel: "error" });
}

function fromJson(path: string, text: string): Variable[] {
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (error) {
    // The parser's message quotes the file, which may hold a password.
    const offset = /at position (\d+)/.exec(messageOf(error))?.[1] ?? parseWithPositions(text).errors[0]?.pos[0];
    const place = sourcePosition(path, offset === undefined ? undefined : lineAt(text, Number(offset)));
    throw new Failure(`${place}: This is not JSON. Look for text with no double quotes, or a missing or extra comma.`);
  }
  if (!isMap(document)) throw new Failure(`${path} must hold one JSON object, with a key for each variable.`);
  if (isTooDeep(document)) throw new Failure(`${path}: ${NESTED}`);
  const repeat = repeatedKey(parseWithPositions(text), text);
  if (repeat)
    throw new Failure(`${sourcePosition(path, repeat.line)}: ${repeat.key} is given twice. Keep one of the two.`);
  return Object.entries(document).map(([name, value]) => ({ name, value }));
}

const SOURCE = "tfvars";

/** The line and message of the HCL parser's first error. Later errors mostly follow from that one. */
function firstParseError(error: unknown): { line?: number; cause: string } {
  if (error instanceof RangeError) return { cause: NESTED };
  const reports = messageOf(error).split(new RegExp(`${SOURCE}:(\\d+),\\d+-\\d+(?:,\\d+)?: `));
  const [whole = "", line, cause = whole] = reports;
  const plain = cause.replace(new RegExp(`at ${SOURCE}:(\\d+),[\\d,-]*\\d`, "g"), "on line $1").replace(/[\s\]]+$/, "");
  return { line: line === undefined ? undefined : Number(line), cause: plain };
}

async function fromHcl(path: string, text: string): Promise<Variable[]> {
  const lines = `${text}\n`;
  await parse(SOURCE, text.endsWith("\n") ? text : lines).catch((error: unknown) => {
    const { line, cause } = firstParseError(error);
    throw new Failure(`${sourcePosition(path, line)}: ${cause}`);
  });
  // `parse` leaves expressions as text, and accepts blocks. So parse the file again as the body of an object, which gives
  // a syntax tree and makes a block an error. That parser counts lines from 0, so the added brace shifts no line number.
  const object = `{\n${lines}}`;
  const tree: HclNode | null = await getExpressionAst(SOURCE, object).catch((error: unknown) => {
    const { line, cause } = firstParseError(error);
    if (line === undefined) throw new Failure(`${path}: ${cause}`);
    const name = /[\w-]+/.exec(text.split("\n")[line - 1] ?? "")?.[0] ?? "This";
    throw new Failure(
      `${sourcePosition(path, line)}: ${name} is a block, and blocks are not allowed here. Write each variable as name = value.`,
    );
  });
  if (isTooDeep(tree)) throw new Failure(`${path}: ${NESTED}`);
  const source = Buffer.from(object);
  const variables: Variable[] = [];
  const problems: string[] = [];
  for (const { key, value } of await pairsOf(tree?.children ?? [], source)) {
    const line = value.range.start.line;
    try {
      variables.push({ name: key, value: await evaluate(value, source), line });
    } catch (error) {
      if (!(error instanceof Unevaluated)) throw error;
      problems.push(`${sourcePosition(path, error.line)}: ${key}: ${error.message}`);
    }
  }
  if (problems.length > 0) throw new Failure(problems.join("\n"));
  return variables;
}
