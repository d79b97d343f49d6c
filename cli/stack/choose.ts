import { existsSync, readdirSync } from "node:fs";
import { EXIT, Failure } from "../shared/failure";
import type { StackOptions } from "../shared/options";
import type { Project } from "./project";
import { selectedStack } from "./pulumi";

function stacksWithFiles({ stackFolder }: Project): string[] {
  const files = existsSync(stackFolder) ? readdirSync(stackFolder) : [];
  return files.flatMap((file) => /^Pulumi\.(.+)\.yaml$/.exec(file)?.[1] ?? []).sort();
}

/** The named stack, else the only one with a file, else the one that Pulumi has selected. */
export async function chooseStackFile(project: Project, options: StackOptions): Promise<string> {
  const stacks = stacksWithFiles(project);
  const fullName =
    options.stack ?? (stacks.length > 1 ? await selectedStack(project).catch(() => undefined) : stacks[0]);
  const name = fullName?.split("/").at(-1);
  if (name !== undefined && stacks.includes(name)) return name;
  const problem = name === undefined ? "No stack is selected." : `There is no Pulumi.${name}.yaml.`;
  const remedy =
    stacks.length === 0
      ? "Make one with `pulumi stack init` and `pulumi config set`."
      : `Pass --stack with one of: ${stacks.join(", ")}.`;
  throw new Failure(`${problem} ${remedy}`, EXIT.usage);
}
