// The Pulumi project and its stack files, read with no backend, login or passphrase.
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { filesOfStack, projectFolder, readPulumiFile, stackFolderOf } from "../../components/machine/files";
import { misplacedSettings } from "../../components/plan/misplaced";
import { configSizeFaults } from "../../components/settings/limits";
import { HIDDEN } from "../../components/util/credentials";
import type { Diagnostic } from "../../components/util/diagnostics";
import { isMap, mapValues } from "../../components/util/values";
import { EXIT, Failure, inFile } from "../shared/failure";
import { ourSettings, type StackConfig } from "./config";

export interface Project {
  readonly name: string;
  readonly folder: string;
  readonly stackFolder: string;
  /** Where Pulumi runs the program, and so where the settings' relative paths start. */
  readonly programFolder: string;
  /** The program's file or folder, if Pulumi.yaml names one. */
  readonly main?: string;
  /** The values that Pulumi.yaml gives to every stack. */
  readonly config: Readonly<Record<string, unknown>>;
}

export const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** The project in this folder or the nearest one above, as Pulumi finds it. */
export function findProject(start: string): Project {
  if (!existsSync(start)) throw new Failure(`There is no folder at ${resolve(start)}.`, EXIT.usage);
  const folder = projectFolder(start);
  if (folder === undefined)
    throw new Failure(`There is no Pulumi.yaml in or above ${resolve(start)}. Pass --cwd <folder>.`, EXIT.usage);
  const document = inFile(join(folder, "Pulumi.yaml"), readPulumiFile);
  const { name, config, main } = document;
  if (typeof name !== "string") throw new Failure(`${join(folder, "Pulumi.yaml")} gives the project no name.`);
  const program = resolve(folder, typeof main === "string" ? main : ".");
  return {
    name,
    folder,
    stackFolder: stackFolderOf(folder, document),
    programFolder: isFile(program) ? dirname(program) : program,
    ...(typeof main === "string" && { main }),
    config: mapValues(isMap(config) ? config : {}, (entry) => (isMap(entry) ? (entry.value ?? entry.default) : entry)),
  };
}

/** A value from a stack's file, with each part that `--secret` has encrypted replaced. */
function replaceEncrypted(value: unknown, replace: (ciphertext: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => replaceEncrypted(item, replace));
  if (!isMap(value)) return value;
  if (Object.keys(value).join() === "secure") return replace(String(value.secure));
  return mapValues(value, (part) => replaceEncrypted(part, replace));
}

/** Text as long as a secret. A ciphertext ends in the secret and a tag of 16 bytes, in base64. */
function textOfSameSize(ciphertext: string): string {
  return "x".repeat(Math.max(0, Buffer.byteLength(ciphertext.split(":").at(-1) ?? "", "base64") - 16));
}

/** What is wrong with a stack's config as a whole, whatever each setting says. */
export function inspectConfig({ name, folder }: Project, stack: string, entries: [string, unknown][]): Diagnostic[] {
  const config = Object.fromEntries(
    entries.map(([key, value]) => [
      key.includes(":") ? key : `${name}:${key}`,
      replaceEncrypted(value, textOfSameSize),
    ]),
  );
  return [...misplacedSettings(name, Object.keys(config), filesOfStack(folder, stack)), ...configSizeFaults(config)];
}

export function readStackFile(project: Project, stack: string): StackConfig {
  const { config, environment } = inFile(join(project.stackFolder, `Pulumi.${stack}.yaml`), readPulumiFile);
  const entries = [...Object.entries(project.config), ...Object.entries(isMap(config) ? config : {})];
  const ours = ourSettings(project.name, entries);
  const hidden = mapValues(ours, (value) => replaceEncrypted(value, () => HIDDEN));
  const encrypted = Object.keys(ours).filter((name) => !isDeepStrictEqual(ours[name], hidden[name]));
  const visible = Object.entries(hidden).filter(([name, value]) => isMap(value) || !encrypted.includes(name));
  return {
    values: Object.fromEntries(visible),
    secrets: encrypted,
    encrypted,
    importsEnvironments: environment !== undefined,
    diagnostics: inspectConfig(project, stack, entries),
  };
}
