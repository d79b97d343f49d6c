// The alerts of a whole deployment, who is told of them, and the dashboard.
import { ActionGroup } from "@pulumi/azure-native/monitor/actionGroup";
import * as pulumi from "@pulumi/pulumi";
import { ownerTags } from "../../settings/general";
import type { Alert, Panel } from "../../shared/alert";
import type { Volume } from "../../shared/contracts";
import { createDashboard } from "./dashboard";
import { createOperationRule, createQueryRules, createUnreadyRule } from "./rules";
import { type AlertSettings, recipientsOf } from "./settings";

export interface Monitored {
  readonly aks: {
    readonly clusterId: pulumi.Output<string>;
    readonly resourceGroup: { readonly name: pulumi.Output<string> };
    /** Absent with monitoring off. */
    readonly metricsWorkspace?: { readonly id: pulumi.Output<string> };
  };
  readonly volumes: readonly Volume[];
  readonly alerts: readonly Alert[];
  readonly panels: readonly Panel[];
}

export function deployAlerts(
  settings: AlertSettings,
  { aks, volumes, alerts, panels }: Monitored,
  opts: pulumi.ComponentResourceOptions,
): void {
  const { clusterId, metricsWorkspace: workspace } = aks;
  const queries = alerts.filter((alert) => "query" in alert);
  const name = "alerts";
  const parent = new pulumi.ComponentResource("hpcc:azure:Alerts", name, {}, opts);
  const inGroup = {
    resourceGroupName: aks.resourceGroup.name,
    location: settings.aks_azure_region,
    tags: ownerTags(settings),
  };
  const emailReceivers = recipientsOf(settings).map((emailAddress, index) => ({
    name: `email-${index + 1}`,
    emailAddress,
    useCommonAlertSchema: true,
  }));
  const people = { actionGroupName: "hpcc", groupShortName: "hpcc", location: "global", enabled: true, emailReceivers };
  const { id: actionGroupId } = new ActionGroup(`${name}-recipients`, { ...inGroup, ...people }, { parent });
  const context = { name, parent, inGroup, clusterId, actionGroupId };

  if (workspace === undefined) {
    for (const alert of queries)
      if (alert.orUnreadyIn !== undefined) createUnreadyRule(context, alert, alert.orUnreadyIn);
    return;
  }
  createQueryRules(context, workspace.id, queries);
  for (const alert of alerts) if ("failedOperations" in alert) createOperationRule(context, alert);
  createDashboard(context, panels, volumes);
}
