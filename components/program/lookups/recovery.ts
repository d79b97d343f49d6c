// Stops a run that could not end with HPCC running, before it touches anything, with the commands that lead there.
import { getClientConfig } from "@pulumi/azure-native/authorization/getClientConfig";
import * as pulumi from "@pulumi/pulumi";
import { exportState } from "../../machine/checkpoint";
import type { Plan } from "../../plan";
import { readCheckpoint } from "../../state/checkpoint";
import { adviseOnUnfinished, refreshRefusal } from "../../state/remedies";
import { withoutRerunResume } from "../../state/resume";
import { REPAIR_STATE_SCRIPT } from "../../scripts/files";
import { warn } from "../../shared/halt";
import { qualifiedStackName } from "../../shared/stack-name";
import { viaAzure } from "../options";
import { clusterRefusal } from "./left-in-cluster";

/** The engine shows a program no unfinished work, so this asks the CLI. */
export async function checkInterruptedUpdate({ settings, chart }: Plan): Promise<void> {
  // The mocks of a unit test have no state.
  if (pulumi.runtime.getEngine() === undefined) return;
  const stack = qualifiedStackName();
  const checkpoint = readCheckpoint(await exportState(stack, process.cwd()));
  if (checkpoint === undefined)
    return warn("`pulumi stack export` failed, so this run cannot tell whether an earlier one was left unfinished.");
  if (checkpoint.resources.length === 0) return;
  const { refusal, warning } = adviseOnUnfinished(checkpoint, {
    stack,
    subscription: checkpoint.pendingCreates.length > 0 ? (await getClientConfig(viaAzure())).subscriptionId : "",
    repairScript: REPAIR_STATE_SCRIPT,
    dataGroup: settings.existing_storage?.resource_group,
  });
  if (warning !== undefined) await warn(warning);
  const settled = withoutRerunResume(checkpoint, chart.version);
  // A preview often runs where the cluster does not answer, and the update is soon enough.
  const reason =
    refusal ??
    (pulumi.runtime.isDryRun() ? undefined : await clusterRefusal(settled, settings, stack)) ??
    refreshRefusal(checkpoint, stack);
  if (reason !== undefined) throw new Error(reason);
}
