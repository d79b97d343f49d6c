import type { local } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import { parse } from "yaml";
import { shortHash } from "../util/digest";
import { type Connection, currentConnection } from "../scripts/kubernetes.cjs";
import { type ScriptName, scriptText } from "../scripts/text";

type ScriptArgs = Pick<local.CommandArgs, "interpreter" | "stdin" | "environment" | "addPreviousOutputInEnv">;
type Environment = Record<string, pulumi.Input<string>>;

/**
 * The arguments of a Command that runs a file of `components/scripts`, with the Command's `create`, `update` or
 * `delete` word as its step. The text is stored in the state, so a delete works on any machine, with no shell and no
 * checkout. An edit of it updates the Command, which runs `create` again unless there is an `update`: that step must
 * do nothing when nothing is left to do.
 */
export function script(name: ScriptName, environment: Environment): ScriptArgs {
  return { interpreter: ["node", "-"], stdin: scriptText(name), environment, addPreviousOutputInEnv: false };
}

/** For a variable that is there to run its Command again whenever a value changes. */
export function digestOf(value: unknown): pulumi.Output<string> {
  return pulumi.jsonStringify(value).apply((json) => shortHash(json, 16));
}

export function connectionOf(kubeconfig: string): Connection {
  // A pretty error would quote the kubeconfig, which may hold a key.
  return currentConnection(parse(kubeconfig, { logLevel: "error", prettyErrors: false }));
}

/** A script that talks to a cluster's API. */
export function kubernetesScript(
  name: ScriptName,
  kubeconfig: pulumi.Input<string>,
  environment: Environment,
): ScriptArgs {
  const connection = pulumi.secret(kubeconfig).apply((text) => JSON.stringify(connectionOf(text)));
  return script(name, { ...environment, CONNECTION: connection });
}
