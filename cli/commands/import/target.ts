// The stack that imported settings go to, and the values of its own that they replace.
import { isDeepStrictEqual } from "node:util";
import { isSettingName } from "../../../components/plan/features";
import { ifKnown, readSettings } from "../../../components/plan/read";
import { HIDDEN, holdsCredentials } from "../../../components/util/credentials";
import { EXIT, Failure } from "../../shared/failure";
import type { StackOptions } from "../../shared/options";
import { progress } from "../../shared/report";
import type { StackConfig } from "../../stack/config";
import { findProject, readStackFile } from "../../stack/project";
import { chooseStackFile, openStack, readConfig, writeConfig } from "../../stack/pulumi";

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
    const write = saying(`on the stack ${stack}`);
    return { before: readStackFile(project, stack), folder: project.programFolder, write };
  } catch (error) {
    if (!(error instanceof Failure) || error.exitCode !== EXIT.usage) throw error;
    progress(`No stack is compared. ${error.message}`);
    return { before: EMPTY_STACK, folder: options.cwd, write: saying("with no stack to compare") };
  }
}

export interface Replacement {
  readonly name: string;
  readonly old: unknown;
  readonly new: unknown;
}

/** The value as the program reads it, so that `3` and `"3"` are the same. */
function meaning(name: string, typed: unknown): unknown {
  const draft = readSettings({ [name]: typed });
  return (isSettingName(name) ? ifKnown(draft, (settings) => settings[name]) : undefined) ?? typed;
}

export function replacements({ values, secrets }: StackConfig, imported: Record<string, unknown>): Replacement[] {
  return Object.entries(imported).flatMap(([name, value]) => {
    if (secrets.includes(name)) return [{ name, old: HIDDEN, new: HIDDEN }];
    const same = !(name in values) || isDeepStrictEqual(meaning(name, values[name]), meaning(name, value));
    const shown = (either: unknown): unknown => (holdsCredentials(either) ? HIDDEN : either);
    return same ? [] : [{ name, old: shown(values[name]), new: shown(value) }];
  });
}

export function describeReplacement({ name, old, new: now }: Replacement): string {
  return `${name}: was ${JSON.stringify(old)}, becomes ${JSON.stringify(now)}`;
}
