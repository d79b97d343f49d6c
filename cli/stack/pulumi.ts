// A stack's config and outputs, through the `pulumi` command.
import { z } from "zod";
import { EXIT, explain, Failure, messageOf } from "../shared/failure";
import type { StackOptions } from "../shared/options";
import { progress } from "../shared/report";
import { followTool, runTool, runToolForJson, type ToolOptions } from "../shared/tools";
import { assignments } from "./assignments";
import { settingName, type StackConfig } from "./config";
import { findProject, inspectConfig, type Project } from "./project";

export interface Stack {
  readonly project: Project;
  readonly name: string;
}

const MOST_ERROR_LINES = 20;
const QUIETLY = ["--non-interactive", "--color", "never"];

function inProject({ folder }: Project): ToolOptions {
  return { cwd: folder, env: { PULUMI_SKIP_UPDATE_CHECK: "true" } };
}

function pulumiJson({ project, name }: Stack, ...args: string[]): Promise<unknown> {
  return runToolForJson("pulumi", [...args, "--json", `--stack=${name}`, ...QUIETLY], inProject(project));
}

export function selectedStack(project: Project): Promise<string> {
  return runTool("pulumi", ["stack", "--show-name", ...QUIETLY], inProject(project));
}

export async function openStack({ cwd, stack }: StackOptions): Promise<Stack> {
  const project = findProject(cwd);
  try {
    return { project, name: stack ?? (await selectedStack(project)) };
  } catch (error) {
    throw new Failure(`The selected stack is not known; pass --stack. ${messageOf(error)}`, EXIT.unavailable);
  }
}

const configListing = z.record(
  z.string(),
  z.object({ value: z.string().optional(), objectValue: z.unknown().optional(), secret: z.boolean() }),
);

export async function readConfig(stack: Stack, { decrypt }: { decrypt: boolean }): Promise<StackConfig> {
  const listing = configListing.parse(await pulumiJson(stack, "config", ...(decrypt ? ["--show-secrets"] : [])));
  const ours = Object.entries(listing).flatMap(([key, { value, objectValue, secret }]) => {
    const name = settingName(stack.project.name, key);
    return name === undefined ? [] : [{ name, value: objectValue ?? value, secret }];
  });
  const secrets = ours.filter(({ secret }) => secret).map(({ name }) => name);
  return {
    values: Object.fromEntries(ours.filter(({ secret }) => decrypt || !secret).map(({ name, value }) => [name, value])),
    secrets,
    encrypted: decrypt ? [] : secrets,
    subscriptionId: listing["azure-native:subscriptionId"]?.value,
    diagnostics: inspectConfig(
      stack.project,
      stack.name,
      Object.entries(listing).map(([key, { value, objectValue }]) => [key, objectValue ?? value]),
    ),
  };
}

/** Sets every value or none, since Pulumi saves the file once. */
export async function writeConfig(
  { project, name }: Stack,
  values: Readonly<Record<string, unknown>>,
  secrets: readonly string[],
): Promise<void> {
  const pairs = Object.entries(values).flatMap(([key, value]) =>
    assignments(key, value).flatMap((pair) => [secrets.includes(key) ? "--secret" : "--plaintext", pair]),
  );
  await runTool("pulumi", ["config", "set-all", "--path", ...pairs, `--stack=${name}`, ...QUIETLY], inProject(project));
}

export async function removeConfig({ project, name }: Stack, key: string): Promise<void> {
  await runTool("pulumi", ["config", "rm", key, `--stack=${name}`, ...QUIETLY], inProject(project));
}

/** Shows Pulumi's output as progress. It takes no signal, because Ctrl-C reaches Pulumi too, which then stops safely. */
export function followPulumi({ project, name }: Stack, args: readonly string[]): Promise<void> {
  return followTool("pulumi", [...args, `--stack=${name}`, ...QUIETLY], inProject(project), progress);
}

/** Runs `pulumi preview` and shows nothing. A failure quotes Pulumi's errors, in which Pulumi has hidden the secrets. */
export async function previewQuietly(
  { project, name }: Stack,
  variables: Readonly<Record<string, string>>,
  signal?: AbortSignal,
): Promise<void> {
  const { cwd, env } = inProject(project);
  const args = ["preview", "--refresh=false", "--suppress-outputs", `--stack=${name}`, ...QUIETLY];
  const lines: string[] = [];
  try {
    await followTool("pulumi", args, { cwd, env: { ...env, ...variables }, cancelSignal: signal }, (line) =>
      lines.push(line),
    );
  } catch (error) {
    if (signal?.aborted === true) throw new Failure(explain(signal.reason), EXIT.unavailable);
    // Quote from the first line that starts with `error:`. The table of resources above it has only shortened copies.
    const first = lines.findIndex((line) => /^\s*error:/.test(line));
    if (first < 0) throw error;
    const errors = lines
      .slice(first, first + MOST_ERROR_LINES)
      .join("\n")
      .trimEnd();
    throw new Failure(`\`pulumi preview\` failed.\n${errors}`, EXIT.unavailable);
  }
}

export async function readOutputs(stack: Stack, { decrypt }: { decrypt: boolean }): Promise<Record<string, unknown>> {
  const outputs = await pulumiJson(stack, "stack", "output", ...(decrypt ? ["--show-secrets"] : []));
  return z.record(z.string(), z.unknown()).parse(outputs);
}
