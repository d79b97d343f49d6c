import { RoleDefinition } from "@pulumi/azure-native/authorization/roleDefinition";
import { Workflow } from "@pulumi/azure-native/logic/workflow";
import * as pulumi from "@pulumi/pulumi";
import { type TimeOfDay, WORKING_DAYS } from "../../settings/time-kinds";
import type { Cluster } from "../../shared/azure/cluster";
import { afterPropagation, grant } from "../../shared/azure/grant";
import { createIdentity } from "../../shared/azure/identity";
import type { GroupContext } from "../../shared/azure/resource-group";
import { type InputList, whenKnown } from "../../shared/inputs";
import type { Day } from "./week";

const MANAGEMENT = "https://management.azure.com";
/** A recurrence with no start time fires as soon as it is deployed, and would stop the new cluster. */
const LONG_AGO = "2024-01-01T00:00:00";

/** One Logic App to stop the cluster and one to start it, with the right to do that and nothing else. */
export function createSchedule(context: GroupContext, cluster: Cluster, schedule: Schedule): void {
  const { name, parent, prefix, suffix, group, inGroup } = context;
  const identity = createIdentity(context, "schedule");
  // The role is defined on the group, so that it propagates while a new cluster is built. It is granted on the cluster alone.
  const actions = ["read", "start/action", "stop/action"].map(
    (verb) => `Microsoft.ContainerService/managedClusters/${verb}`,
  );
  const custom = {
    scope: group.id,
    assignableScopes: [group.id],
    roleName: pulumi.interpolate`Stop and start ${prefix}-${suffix}`,
    description: "Stops and starts one AKS cluster.",
    permissions: [{ actions }],
  };
  const role = new RoleDefinition(`${name}-schedule-role`, custom, { parent });
  const onCluster = { to: identity, role: role.name, on: cluster.resource.id };
  const right = grant(`${name}-schedule-grant`, onCluster, { parent, dependsOn: afterPropagation(role) });

  for (const action of ["stop", "start"] as const) {
    const time = schedule[action];
    if (time === undefined) continue;
    const recurrence = {
      frequency: "Week",
      interval: 1,
      startTime: LONG_AGO,
      timeZone: schedule.timeZone ?? "UTC",
      schedule: {
        weekDays: schedule.days ?? WORKING_DAYS,
        hours: [whenKnown(time, ({ hour }) => hour)],
        minutes: [whenKnown(time, ({ minute }) => minute)],
      },
    };
    const request = {
      method: "POST",
      uri: pulumi.interpolate`${MANAGEMENT}${cluster.resource.id}/${action}?api-version=2025-09-01`,
      authentication: { type: "ManagedServiceIdentity", identity: identity.resource.id, audience: `${MANAGEMENT}/` },
    };
    const definition = {
      $schema:
        "https://schema.management.azure.com/providers/Microsoft.Logic/schemas/2016-06-01/workflowdefinition.json#",
      contentVersion: "1.0.0.0",
      triggers: { timer: { type: "Recurrence", recurrence } },
      // The identity may not read the operation's status, so the run ends when Azure accepts the request.
      actions: { [action]: { type: "Http", inputs: request, runAfter: {}, operationOptions: "DisableAsyncPattern" } },
    };
    const workflowName = pulumi.interpolate`${prefix}-${action}`;
    const runsAs = { type: "UserAssigned", userAssignedIdentities: [identity.resource.id] };
    const args = { ...inGroup, workflowName, state: "Enabled", identity: runsAs, definition };
    new Workflow(`${name}-${action}`, args, { parent, dependsOn: right });
  }
}

export interface Schedule {
  /**
   * The days on which it starts and stops.
   * @default Monday to Friday
   */
  readonly days?: InputList<Day>;
  /** Without it, the cluster is started by hand. */
  readonly start?: pulumi.Input<TimeOfDay>;
  /** Without it, the cluster is stopped by hand. */
  readonly stop?: pulumi.Input<TimeOfDay>;
  /**
   * A Windows time zone name.
   * @default "UTC"
   */
  readonly timeZone?: pulumi.Input<string>;
}
