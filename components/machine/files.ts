// Reads the files that settings name, Pulumi.yaml, and the stack files beside it.
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseDocument, type YAMLError } from "yaml";
import { isTooDeep, TOO_DEEP } from "../settings/limits";
import { lineAt, repeatedKey, withLineFeeds } from "../settings/structured-text";
import type { ReadText } from "../util/local-inputs";
import { isMap, unlessThrown } from "../util/values";

/** Reads the files that settings name, with relative paths starting at `folder`. */
export function textReader(folder: string): ReadText {
  return (path, maxBytes) => {
    const file = resolve(folder, path);
    const stats = existsSync(file) ? statSync(file) : undefined;
    if (stats?.isFile() !== true) throw new Error(`There is no file at ${file}. Check the path.`);
    if (stats.size > maxBytes) throw new Error(`It is larger than the limit of ${maxBytes / 1024} KiB.`);
    const bytes = readFileSync(file);
    if (!isUtf8(bytes))
      throw new Error("It is not UTF-8 text. Save it as UTF-8; Windows PowerShell's `>` writes UTF-16.");
    return new TextDecoder().decode(bytes);
  };
}

const LARGEST_FILE_KIB = 2048;

/** The folder with Pulumi.yaml that is `start` or the nearest above it, as Pulumi finds it. */
export function projectFolder(start: string): string | undefined {
  const folder = resolve(start);
  if (existsSync(join(folder, "Pulumi.yaml"))) return folder;
  return folder === dirname(folder) ? undefined : projectFolder(dirname(folder));
}

export function stackFolderOf(folder: string, { stackConfigDir }: Readonly<Record<string, unknown>>): string {
  return resolve(folder, typeof stackConfigDir === "string" ? stackConfigDir : ".");
}

/** Pulumi stores a value that is not UTF-8 as `!!binary`, and gives it to the program as text all the same. */
const binaryAsText = (_key: unknown, value: unknown): unknown => (Buffer.isBuffer(value) ? value.toString() : value);

function describeYamlError({ code, message }: YAMLError, text: string): string {
  const pasted = /^ *(\u00a0|[\w:.-]+:\u00a0)/m.exec(text);
  if (pasted)
    return `Line ${lineAt(text, pasted.index)} has a no-break space, as in text copied from a web page. Type a space.`;
  return code === "RESOURCE_EXHAUSTION" ? TOO_DEEP : `${message.replace(/:?\n[^]*/, "")}.`;
}

/** @throws Error whose message quotes no value, since the file may hold a password. */
export function readPulumiFile(path: string): Record<string, unknown> {
  const text = withLineFeeds(textReader(".")(path, LARGEST_FILE_KIB * 1024));
  const parsed = parseDocument(text, { merge: true, uniqueKeys: false, logLevel: "error" });
  const [error] = parsed.errors;
  if (error) throw new Error(describeYamlError(error, text));
  const repeat = repeatedKey(parsed, text);
  if (repeat) throw new Error(`Map keys must be unique, and line ${repeat.line} repeats ${repeat.key}.`);
  let document: unknown;
  try {
    document = parsed.toJS({ reviver: binaryAsText }) ?? {};
  } catch (cause) {
    throw cause instanceof RangeError ? new Error(TOO_DEEP) : cause;
  }
  if (isTooDeep(document)) throw new Error(TOO_DEEP);
  if (isMap(document) && isMap(document.config ?? {})) return document;
  throw new Error("The settings must be a map under `config:`, one `name: value` to a line.");
}

/** A stack's files by name, without any that is missing or unreadable: Pulumi may have its config from elsewhere. */
export function filesOfStack(start: string, stack: string): Record<string, Record<string, unknown>> {
  const folder = projectFolder(start);
  if (folder === undefined) return {};
  const read = (path: string): Record<string, unknown> => unlessThrown(() => readPulumiFile(path)) ?? {};
  const project = read(join(folder, "Pulumi.yaml"));
  const name = `Pulumi.${stack.replace(/.*\//, "")}.yaml`;
  return { "Pulumi.yaml": project, [name]: read(join(stackFolderOf(folder, project), name)) };
}
