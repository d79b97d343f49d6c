// The Pulumi project and its stack files, read with no backend, login or passphrase.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parse } from "yaml";
import { isMap } from "../../components/model/settings/kinds";
import { EXIT, Failure, messageOf } from "../failure";
import { readFile } from "../read-file";
import { settingName, type StackConfig } from "./config";

const LARGEST_FILE_KIB = 2048;

export interface Project {
  readonly name: string;
  readonly folder: string;
  readonly stackFolder: string;
  /** The values that Pulumi.yaml gives to every stack. */
  readonly config: Readonly<Record<string, unknown>>;
}

function readYaml(path: string): Record<string, unknown> {
  const text = readFile(path, LARGEST_FILE_KIB);
  try {
    const document: unknown = parse(text, { merge: true, logLevel: "error" }) ?? {};
    if (isMap(document) && isMap(document.config ?? {})) return document;
  } catch (error) {
    // Later lines of the message quote the file, which may hold a password.
    throw new Failure(`${path}: ${messageOf(error).replace(/:?\n[^]*/, "")}.`);
  }
  throw new Failure(`${path}: The settings must be a map under \`config:\`, one \`name: value\` to a line.`);
}

/** The project in this folder or the nearest one above, as Pulumi finds it. */
export function findProject(start: string): Project {
  if (!existsSync(start)) throw new Failure(`There is no folder at ${resolve(start)}.`, EXIT.usage);
  let folder = resolve(start);
  while (!existsSync(join(folder, "Pulumi.yaml"))) {
    if (folder === dirname(folder)) {
      throw new Failure(`There is no Pulumi.yaml in or above ${resolve(start)}. Pass --cwd <folder>.`, EXIT.usage);
    }
    folder = dirname(folder);
  }
  const { name, stackConfigDir, config } = readYaml(join(folder, "Pulumi.yaml"));
  if (typeof name !== "string") throw new Failure(`${join(folder, "Pulumi.yaml")} gives the project no name.`);
  const declared = Object.entries(isMap(config) ? config : {}).map(([key, entry]): [string, unknown] => [
    key,
    isMap(entry) ? (entry.value ?? entry.default) : entry,
  ]);
  const stackFolder = resolve(folder, typeof stackConfigDir === "string" ? stackConfigDir : ".");
  return { name, folder, stackFolder, config: Object.fromEntries(declared) };
}

function isEncrypted(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(isEncrypted);
  return isMap(value) && (Object.keys(value).join() === "secure" || Object.values(value).some(isEncrypted));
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
  return {
    values: Object.fromEntries([...ours].filter(([name]) => !encrypted.includes(name))),
    secrets: encrypted,
    encrypted,
    importsEnvironments: environment !== undefined,
  };
}
