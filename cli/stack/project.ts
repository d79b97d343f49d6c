// The Pulumi project and its stack files, read with no backend, login or passphrase.
import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { filesOfStack, projectFolder, readPulumiFile, stackFolderOf } from "../../components/machine/files";
import { misplacedSettings } from "../../components/plan/misplaced";
import { configSizeFaults } from "../../components/settings/limits";
import { HIDDEN } from "../../components/util/credentials";
import type { Diagnostic } from "../../components/util/diagnostics";
import { isMap } from "../../components/util/maps";
import { EXIT, Failure, messageOf } from "../shared/failure";
import { settingName, type StackConfig } from "./config";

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

function readYaml(path: string): Record<string, unknown> {
  try {
    return readPulumiFile(path);
  } catch (error) {
    throw new Failure(`${path}: ${messageOf(error)}`);
  }
}

/** The project in this folder or the nearest one above, as Pulumi finds it. */
export function findProject(start: string): Project {
  if (!existsSync(start)) throw new Failure(`There is no folder at ${resolve(start)}.`, EXIT.usage);
  const folder = projectFolder(start);
  if (folder === undefined)
    throw new Failure(`There is no Pulumi.yaml in or above ${resolve(start)}. Pass --cwd <folder>.`, EXIT.usage);
  const document = readYaml(join(folder, "Pulumi.yaml"));
  const { name, config, main } = document;
  if (typeof name !== "string") throw new Failure(`${join(folder, "Pulumi.yaml")} gives the project no name.`);
  const declared = Object.entries(isMap(config) ? config : {}).map(([key, entry]): [string, unknown] => [
    key,
    isMap(entry) ? (entry.value ?? entry.default) : entry,
  ]);
  const program = resolve(folder, typeof main === "string" ? main : ".");
  return {
    name,
    folder,
    stackFolder: stackFolderOf(folder, document),
    programFolder: isFile(program) ? dirname(program) : program,
    ...(typeof main === "string" && { main }),
    config: Object.fromEntries(declared),
  };
}

function isEncrypted(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(isEncrypted);
  return isMap(value) && (Object.keys(value).join() === "secure" || Object.values(value).some(isEncrypted));
}

/** A value from a stack's file, with `[secret]` in place of each part that `--path --secret` has encrypted. */
function withEncryptedHidden(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withEncryptedHidden);
  if (!isMap(value)) return value;
  if (Object.keys(value).join() === "secure") return HIDDEN;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withEncryptedHidden(part)]));
}

/** Text as long as each secret's own. A ciphertext ends in the secret and a tag of 16 bytes, in base64. */
function withSecretsSized(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSecretsSized);
  if (!isMap(value)) return value;
  if (typeof value.secure === "string")
    return "x".repeat(Math.max(0, Buffer.byteLength(value.secure.split(":").at(-1) ?? "", "base64") - 16));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withSecretsSized(item)]));
}

/** What is wrong with a stack's config as a whole, whatever each setting says. */
export function inspectConfig(
  { name, folder }: Project,
  stack: string,
  entries: readonly [string, unknown][],
): Diagnostic[] {
  const config = Object.fromEntries(
    entries.map(([key, value]) => [key.includes(":") ? key : `${name}:${key}`, withSecretsSized(value)]),
  );
  return [...misplacedSettings(name, Object.keys(config), filesOfStack(folder, stack)), ...configSizeFaults(config)];
}

export function readStackFile(project: Project, stack: string): StackConfig {
  const { config, environment } = readYaml(join(project.stackFolder, `Pulumi.${stack}.yaml`));
  const entries = [...Object.entries(project.config), ...Object.entries(isMap(config) ? config : {})];
  const ours = new Map(
    entries.flatMap(([key, value]) => {
      const name = settingName(project.name, key);
      return name === undefined ? [] : [[name, value] as const];
    }),
  );
  const encrypted = [...ours.keys()].filter((name) => isEncrypted(ours.get(name)));
  const visible = [...ours]
    .map(([name, value]) => [name, withEncryptedHidden(value)] as const)
    .filter(([name, value]) => isMap(value) || !encrypted.includes(name));
  return {
    values: Object.fromEntries(visible),
    secrets: encrypted,
    encrypted,
    importsEnvironments: environment !== undefined,
    diagnostics: inspectConfig(project, stack, entries),
  };
}
