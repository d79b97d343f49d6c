// Stops a run that could not end with HPCC running, before it touches anything, with the commands that lead there.
import * as pulumi from "@pulumi/pulumi";
import type { Plan } from "../plan";
import type { AzureReader } from "../preflight/reader";
import { REPAIR_STATE_SCRIPT } from "../scripts/files";
import { qualifiedStackName } from "../shared/stack-name";
import type { Checkpoint } from "../state/checkpoint";
import { adviseOnUnfinished, refreshRefusal } from "../state/remedies";
import { withoutRerunResume } from "../state/resume";
import { type Diagnostic, isError, warnings } from "../util/diagnostics";
import { clusterRefusal } from "./left-in-cluster";
import type { Lookup } from "./options";

/** The engine shows a program no unfinished work, so this needs the exported state. */
export async function checkInterruptedUpdate(
  plan: Plan,
  checkpoint: Checkpoint | undefined,
  azure: AzureReader,
  via: Lookup,
): Promise<Diagnostic[]> {
  // The mocks of a unit test have no state to export.
  if (checkpoint === undefined)
    return warnings(
      pulumi.runtime.getEngine() !== undefined &&
        "`pulumi stack export` failed, so this run cannot tell whether an earlier one was left unfinished.",
    );
  if (checkpoint.resources.length === 0) return [];
  const { settings, chart } = plan;
  const stack = qualifiedStackName();
  const advice = adviseOnUnfinished(checkpoint, {
    stack,
    subscription: checkpoint.pendingCreates.length > 0 ? await azure.subscription() : "",
    repairScript: REPAIR_STATE_SCRIPT,
    dataGroup: settings.existing_storage?.resource_group,
  });
  if (advice.some(isError)) return advice;
  const settled = withoutRerunResume(checkpoint, chart.version);
  // A preview often runs where the cluster does not answer, and the update is soon enough.
  const message =
    (pulumi.runtime.isDryRun() ? undefined : await clusterRefusal(settled, settings, stack, azure, via)) ??
    refreshRefusal(checkpoint, stack);
  return message === undefined ? advice : [...advice, { message }];
}
