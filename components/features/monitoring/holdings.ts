import { z } from "zod";
import { type Holding, keepsComponent, type MayLeaveOut, supportsOfGroup } from "../../guard/holding";
import { deployedGroup, type StackState } from "../../state/stack-state";
import type { MonitoringSettings } from "./settings";

const WORKSPACES = [
  { type: "Workspace", label: "logs", contents: "the audit log and the containers' logs" },
  { type: "AzureMonitorWorkspace", label: "metrics", contents: "the metrics' history" },
];

type Wanted = MayLeaveOut &
  Pick<MonitoringSettings, "aks_azure_region" | "name_prefix" | "aks_logging_monitoring_enabled">;

export function workspaceHoldings(wanted: Wanted, state: StackState, component = "aks"): Holding[] {
  const group = deployedGroup(state, "AksCluster", component);
  if (group === undefined) return [];
  const restsOn = {
    ...keepsComponent(wanted, "aks"),
    ...supportsOfGroup(wanted, group),
    aks_logging_monitoring_enabled: wanted.aks_logging_monitoring_enabled,
  };
  return WORKSPACES.flatMap(({ type, label, contents }) =>
    state.find(`AksCluster/${type}`, `${component}-${label}`, z.object({ name: z.string() })).map((resource) => ({
      restsOn,
      loss: { harm: "consent", what: `deletes the workspace ${resource.name}, with ${contents}`, resource } as const,
    })),
  );
}
