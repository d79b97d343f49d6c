// What the last `pulumi up` deployed, from the stack's outputs. The config may have been edited since, or be empty.
import { z } from "zod";
import { deploymentRecord, type DeploymentRecord, RECORD_SCHEMA, RELEASE } from "../../components/state/record";
import { HIDDEN } from "../../components/util/credentials";
import { Failure } from "../shared/failure";
import type { StackOptions } from "../shared/options";
import { openStack, readOutputs, type Stack } from "./pulumi";

/** The output `deployment`, with its stack and the secret outputs that commands need. */
export interface DeployedStack extends DeploymentRecord {
  readonly stack: Stack;
  /** This and the password are absent unless the outputs were decrypted. */
  readonly kubeconfig?: string;
  readonly admin_password?: string;
}

/** A stack that has HPCC, with what a command needs to work inside its cluster. */
export type DeployedHpcc = DeployedStack & { readonly namespace: string; readonly kubeconfig: string };

const secrets = z.object({ kubeconfig: z.string().optional(), admin_password: z.string().optional() });
const heading = deploymentRecord.pick({ schema: true, release: true });

function parseRecord(stack: Stack, output: unknown): DeploymentRecord {
  const { schema = RECORD_SCHEMA, release = "" } = heading.safeParse(output).data ?? {};
  const tooNew = `The stack ${stack.name} was deployed by release ${release}, and this command is ${RELEASE}. Update hpcc-aks.`;
  if (schema > RECORD_SCHEMA) throw new Failure(tooNew);
  const record = deploymentRecord.safeParse(output).data;
  if (record !== undefined) return record;
  throw new Failure(
    `The output \`deployment\` of the stack ${stack.name} is not the one that \`deploy\` returns. Export that one, unchanged.`,
  );
}

/** Returns undefined if the stack has no output `deployment`. */
export async function readDeployment(stack: Stack, how: { decrypt: boolean }): Promise<DeployedStack | undefined> {
  const shown = await readOutputs(stack, how);
  // The record is secret when it holds a part of a secret setting.
  const outputs = shown.deployment === HIDDEN ? await readOutputs(stack, { decrypt: true }) : shown;
  if (outputs.deployment === undefined) return undefined;
  return { ...parseRecord(stack, outputs.deployment), ...(how.decrypt && secrets.parse(outputs)), stack };
}

export async function openDeployment(options: StackOptions, how = { decrypt: true }): Promise<DeployedStack> {
  const stack = await openStack(options);
  const deployment = await readDeployment(stack, how);
  if (deployment !== undefined) return deployment;
  throw new Failure(
    `The stack ${stack.name} has no output \`deployment\`. Run \`pulumi up\` once; if it has a stopped cluster, ` +
      "start that first with `az aks start`. A program of your own must export what `deploy` returns.",
  );
}

export function notDeployed({ stack }: DeployedStack, what: string): never {
  throw new Failure(
    `The outputs of the stack ${stack.name} name no ${what}. Run \`pulumi up\` first, and check the setting components. ` +
      "A program of your own must export what `deploy` returns.",
  );
}

export function requireHpcc(deployment: DeployedStack): DeployedHpcc {
  const namespace = deployment.namespace ?? notDeployed(deployment, "HPCC");
  return { ...deployment, namespace, kubeconfig: deployment.kubeconfig ?? notDeployed(deployment, "kubeconfig") };
}

export async function openHpcc(options: StackOptions): Promise<DeployedHpcc> {
  return requireHpcc(await openDeployment(options));
}
