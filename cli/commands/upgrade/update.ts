// The preview and the update of an upgrade.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { DRAIN_FILE } from "../../../components/machine/handed-settings";
import { followPulumi, type Stack } from "../../stack/pulumi";

export interface PolicyOptions {
  readonly policyPack?: string;
  readonly policyPackConfig?: string;
}

const UP = ["up", "--yes", "--skip-preview"];

function flagsOf({ policyPack, policyPackConfig }: PolicyOptions): string[] {
  return [
    "--suppress-outputs",
    ...(policyPack === undefined ? [] : [`--policy-pack=${resolve(policyPack)}`]),
    ...(policyPackConfig === undefined ? [] : [`--policy-pack-config=${resolve(policyPackConfig)}`]),
  ];
}

/** Tells the program that running jobs are taken care of, and returns whether the update would end any. */
async function runDrained(stack: Stack, args: readonly string[], options: PolicyOptions): Promise<boolean> {
  const scratch = mkdtempSync(join(tmpdir(), "hpcc-aks-"));
  const file = join(scratch, "drain");
  try {
    await followPulumi(stack, [...args, ...flagsOf(options)], { [DRAIN_FILE]: file });
    return existsSync(file);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Returns whether the update would end running jobs. */
export const previewUpdate = (stack: Stack, options: PolicyOptions): Promise<boolean> =>
  runDrained(stack, ["preview"], options);

/** Call it only once no job runs. */
export const updateDrained = (stack: Stack, options: PolicyOptions): Promise<unknown> => runDrained(stack, UP, options);

/** The program still refuses to end a running job. */
export const updateUndrained = (stack: Stack, options: PolicyOptions): Promise<void> =>
  followPulumi(stack, [...UP, ...flagsOf(options)], {});
