// Reads the stack's state, for the guards. Azure is not asked to confirm it: from another subscription each account
// would seem to be gone, and would still be deleted.
import * as pulumi from "@pulumi/pulumi";
import { exportState } from "../machine/checkpoint";
import { isInlineProgram, qualifiedStackName } from "./run";
import type { Checkpoint } from "../state/checkpoint";
import { EncryptedOutput, isEncrypted, stackState, type StackState } from "../state/stack-state";

/** Undefined if the CLI cannot give this very stack's, as for the mocks of a unit test and for most inline programs. */
export async function exportCheckpoint({ decrypt = false } = {}): Promise<Checkpoint | undefined> {
  if (pulumi.runtime.getEngine() === undefined) return undefined;
  const checkpoint = await exportState(qualifiedStackName(), process.cwd(), decrypt);
  // The CLI takes the project from the working folder, which for an inline program may hold any project.
  const urn = checkpoint?.all[0]?.urn;
  const isOurs = urn?.startsWith(`urn:pulumi:${pulumi.getStack()}::${pulumi.getProject()}::`) ?? !isInlineProgram();
  return isOurs ? checkpoint : undefined;
}

/**
 * The engine needs no CLI and no passphrase for this: pulumi/pulumi, pkg/resource/deploy/builtins.go. Pulumi's SDK no
 * longer calls these functions, so they are used only where the export will not do.
 */
async function askEngine(exported?: Checkpoint): Promise<StackState> {
  const stackName = qualifiedStackName();
  const call = async (name: string, args: object): Promise<Record<string, { outputs?: unknown }>> =>
    ((await pulumi.runtime.invoke(`pulumi:pulumi:${name}`, args)) as { outputs?: Record<string, object> }).outputs ??
    {};
  // A stack with no outputs may have no state yet, and reading that in a preview crashes the engine.
  const mayCrash = exported === undefined && pulumi.runtime.isDryRun();
  if (mayCrash && Object.keys(await call("readStackOutputs", { name: stackName })).length === 0) return stackState();
  const resources = await call("readStackResourceOutputs", { stackName });
  if (exported === undefined)
    return stackState(Object.entries(resources).map(([urn, { outputs }]) => ({ urn, outputs })));
  // The engine gives only outputs, so all that is not encrypted still comes from the export.
  const decrypted = exported.all.map((resource) => ({
    ...resource,
    inputs: Object.fromEntries(Object.entries(resource.inputs).filter(([, value]) => !isEncrypted(value))),
    outputs: resources[resource.urn]?.outputs,
  }));
  return stackState(decrypted);
}

const UNREADABLE =
  "The stack's state cannot be read, so this run cannot tell whether it would delete data. Make sure that `pulumi stack export --show-secrets` works here with no prompt: put pulumi on the PATH, and any passphrase in PULUMI_CONFIG_PASSPHRASE.";

/** Runs `work` on the exported state. If that needs an output that is encrypted, it runs again on the decrypted state. */
export async function withState<T>(
  checkpoint: Checkpoint | undefined,
  work: (state: StackState) => Promise<T>,
): Promise<T> {
  // An inline program's workspace may have another backend than the one that the CLI finds from this process.
  const fromEngine = isInlineProgram() ? await askEngine().catch(() => undefined) : undefined;
  if (fromEngine) return work(fromEngine);
  try {
    if (checkpoint) return await work(stackState(checkpoint.all));
  } catch (error) {
    if (!(error instanceof EncryptedOutput)) throw error;
  }
  const decrypted = checkpoint && (await exportCheckpoint({ decrypt: true }));
  if (decrypted) return work(stackState(decrypted.all));
  const refuse = (cause: unknown): Promise<never> => Promise.reject(new Error(UNREADABLE, { cause }));
  return work(await askEngine(checkpoint).catch(refuse));
}
