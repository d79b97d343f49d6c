// The stack that imported settings go to.
import { holdsCredentials } from "../../../components/util/credentials";
import { EXIT, Failure } from "../../shared/failure";
import type { StackOptions } from "../../shared/options";
import { progress } from "../../shared/report";
import { chooseStackFile } from "../../stack/choose";
import type { StackConfig } from "../../stack/config";
import { findProject, readStackFile } from "../../stack/project";
import { openStack, readConfig, writeConfig } from "../../stack/pulumi";

export const EMPTY_STACK: StackConfig = { values: {}, secrets: [], encrypted: [] };

/** The settings that are secret in the stack already, or that should be. */
export function secretsAmong(values: Record<string, unknown>, stack: StackConfig): string[] {
  return Object.keys(values).filter((name) => stack.secrets.includes(name) || holdsCredentials(values[name]));
}

interface Target {
  readonly before: StackConfig;
  readonly folder: string;
  /** Resolves to a line that says what was done. */
  readonly write: (values: Record<string, unknown>) => Promise<string>;
}

export async function realTarget(options: StackOptions): Promise<Target> {
  const stack = await openStack(options);
  const before = await readConfig(stack, { decrypt: false });
  const write: Target["write"] = async (values) => {
    await writeConfig(stack, values, secretsAmong(values, before));
    return `Wrote ${Object.keys(values).length} settings to the stack ${stack.name}.`;
  };
  return { before, folder: stack.project.programFolder, write };
}

/** For --dry-run. It compares with the stack's file, as `plan` reads it, or with an empty stack if there is no file. */
export async function dryTarget(options: StackOptions): Promise<Target> {
  const saying = (compared: string) => () => Promise.resolve(`This was a dry run, ${compared}. Nothing was written.`);
  try {
    const project = findProject(options.cwd);
    const stack = await chooseStackFile(project, options);
    return {
      before: readStackFile(project, stack),
      folder: project.programFolder,
      write: saying(`on the stack ${stack}`),
    };
  } catch (error) {
    if (!(error instanceof Failure) || error.exitCode !== EXIT.usage) throw error;
    progress(`No stack is compared. ${error.message}`);
    return { before: EMPTY_STACK, folder: options.cwd, write: saying("with no stack to compare") };
  }
}
