// What the last `pulumi up` deployed, from the stack's outputs. The config may have been edited since, or be empty.
import { z } from "zod";
import { HIDDEN } from "../../components/util/credentials";
import { deploymentRecord, RECORD_SCHEMA, RELEASE } from "../../components/state/record";
import { Failure } from "../shared/failure";
import { firstReleaseRecord, type PartialRecord } from "./first-release";
import { readConfig, readOutputs, type Stack } from "./pulumi";

export interface Deployment extends PartialRecord {
  /** Both are absent unless decrypted. */
  readonly secrets: { readonly kubeconfig?: string; readonly admin_password?: string };
}

const secrets = z.object({ kubeconfig: z.string().optional(), admin_password: z.string().optional() });
const heading = deploymentRecord.pick({ schema: true, release: true });

function parseRecord(stack: Stack, output: unknown): PartialRecord {
  const { schema = RECORD_SCHEMA, release = "" } = heading.safeParse(output).data ?? {};
  if (schema > RECORD_SCHEMA) {
    throw new Failure(
      `The stack ${stack.name} was deployed by release ${release}, and this command is ${RELEASE}. Update hpcc-aks.`,
    );
  }
  const record = deploymentRecord.safeParse(output).data;
  if (record !== undefined) return record;
  throw new Failure(
    `The output \`deployment\` of the stack ${stack.name} is not the one that \`deploy\` returns. Export that one, unchanged.`,
  );
}

/** Undefined if nothing is deployed. */
export async function readDeployment(stack: Stack, how: { decrypt: boolean }): Promise<Deployment | undefined> {
  const shown = await readOutputs(stack, how);
  // The record is secret when it holds a part of a secret setting.
  const outputs = shown.deployment === HIDDEN ? await readOutputs(stack, { decrypt: true }) : shown;
  if (Object.keys(outputs).length === 0) return undefined;
  const record =
    outputs.deployment === undefined
      ? firstReleaseRecord(outputs, await readConfig(stack, how))
      : parseRecord(stack, outputs.deployment);
  return record && { ...record, secrets: how.decrypt ? secrets.parse(outputs) : {} };
}

export function notDeployed(stack: Stack, what: string): never {
  throw new Failure(
    `The outputs of the stack ${stack.name} name no ${what}. Run \`pulumi up\` first, and check the setting components. ` +
      "A program of your own must export what `deploy` returns.",
  );
}
