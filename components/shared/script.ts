// The arguments of Commands that run our scripts. A script gets its values through the environment, and needs no shell.
import { extname, relative, sep } from "node:path";
import type { local } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import { connectionOf } from "../scripts/kubeconfig";
import STORED from "../scripts/stored.json";
import { shortHash } from "../util/digest";
import { isInlineProgram } from "./run";

type Environment = Record<string, pulumi.Input<string>>;

/**
 * For a Command with a delete step. Pulumi runs that step from the state alone, perhaps on a machine without this
 * package, so the state holds the whole script. `npm run bundle` makes it from the file `NAME.stored.ts`.
 */
export function storedScript(name: keyof typeof STORED, environment: Environment): local.CommandArgs {
  return { interpreter: ["node", "-"], stdin: STORED[name], environment, addPreviousOutputInEnv: false };
}

/**
 * For a Command with no delete step. It only ever runs beside this program, so the state holds just the script's path.
 * Any change of the Command's inputs runs the script again, so it must do nothing when nothing is left to do.
 *
 * @param file An absolute path without an extension. It is TypeScript in a checkout, and JavaScript in the package.
 */
export function installedScript(file: string, environment: Environment): local.CommandArgs {
  // Pulumi starts providers in the program's folder. An inline Automation API program is the exception: it has its own.
  const path = (isInlineProgram() ? file : relative(process.cwd(), file)).replaceAll(sep, "/") + extname(__filename);
  const loader = path.endsWith(".ts") ? ["--require", "tsx/cjs"] : [];
  return { interpreter: ["node", ...loader, path], environment, addPreviousOutputInEnv: false };
}

/** For a script that prints a secret, and gets it back in PULUMI_COMMAND_STDOUT in its next run. */
export const WITH_PREVIOUS_OUTPUT = { addPreviousOutputInEnv: true, logging: "none" } as const;

export function digestOf(value: unknown): pulumi.Output<string> {
  return pulumi.jsonStringify(value).apply((json) => shortHash(json, 16));
}

/**
 * The steps of a Command that runs again whenever one of the values changes. `triggers` would replace the Command
 * instead, which loses its previous output.
 */
export function rerunOnChange(step: pulumi.Input<string>, values: readonly unknown[]): local.CommandArgs {
  // The values may come from a secret setting, which a digest would let someone guess.
  return { create: step, update: pulumi.interpolate`${step} (${pulumi.secret(digestOf(values))})` };
}

/** The environment of a script that calls a cluster's API. */
export function clusterVariables(kubeconfig: pulumi.Input<string>, more: Environment): Environment {
  return { ...more, CONNECTION: pulumi.secret(kubeconfig).apply((text) => JSON.stringify(connectionOf(text))) };
}
