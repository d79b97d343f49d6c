// The settings that `pulumi up` would deploy: the stack's config, unless the program gives its own.
import { messageOf } from "../shared/failure";
import type { StackOptions } from "../shared/options";
import { chooseStackFile } from "./choose";
import { holdsSettings, type StackConfig } from "./config";
import { askProgram, mayGiveSettings } from "./program";
import { type Project, readStackFile } from "./project";
import { selectedStack, type Stack } from "./pulumi";

/** A program that cannot be asked may still pass its config on, so that config serves, with a warning. */
export async function settingsOf(
  stack: Stack,
  readConfig: () => Promise<StackConfig>,
  signal?: AbortSignal,
): Promise<StackConfig> {
  let given: StackConfig | undefined;
  try {
    given = mayGiveSettings(stack.project) ? await askProgram(stack, signal) : undefined;
  } catch (error) {
    const config = await readConfig().catch(() => undefined);
    if (config === undefined || !holdsSettings(config)) throw error;
    const caveat = `This is from the stack's config alone, and is wrong if the program gives \`deploy\` other settings. ${messageOf(error)}`;
    return { ...config, caveat };
  }
  return given ?? readConfig();
}

/** With nothing decrypted, and for an ordinary stack with no backend or login. */
export async function visibleSettings(
  project: Project,
  options: StackOptions,
): Promise<{ stack: string; config: StackConfig }> {
  // A stack whose settings are in code need not have a file.
  const named = mayGiveSettings(project)
    ? (options.stack ?? (await selectedStack(project).catch(() => undefined)))
    : undefined;
  const name = named ?? (await chooseStackFile(project, options));
  const fromFile = async (): Promise<StackConfig> =>
    readStackFile(project, await chooseStackFile(project, { ...options, stack: name }));
  return { stack: name.replace(/.*\//, ""), config: await settingsOf({ project, name }, fromFile) };
}
