import { Budget } from "@pulumi/azure-native/consumption/budget";
import * as pulumi from "@pulumi/pulumi";
import type { AzureReader } from "../../preflight/reader";
import { nameSuffix } from "../../shared/azure/resource-group";
import { recipientsOf } from "../alerts/settings";
import type { BudgetSettings } from "./settings";

/** In percent of the budget. */
const THRESHOLDS = { near: ["Actual", 80], passed: ["Actual", 100], forecast: ["Forecasted", 100] } as const;

/** One budget on the subscription, since a stack has several resource groups. */
export function deployBudget(
  { settings, azure }: { readonly settings: BudgetSettings; readonly azure: AzureReader },
  amount: number,
  groups: readonly pulumi.Input<string>[],
  opts: pulumi.ComponentResourceOptions,
): void {
  const parent = new pulumi.ComponentResource("hpcc:azure:Budget", "budget", {}, opts);
  const contactEmails = recipientsOf(settings);
  const notifications = Object.entries(THRESHOLDS).map(([name, [thresholdType, threshold]]) => {
    return [name, { enabled: true, operator: "GreaterThan", thresholdType, threshold, contactEmails }] as const;
  });
  const args = {
    scope: azure.subscription().then((id) => `subscriptions/${id}`),
    budgetName: pulumi.interpolate`${settings.name_prefix}-budget-${nameSuffix("budget", parent)}`,
    amount,
    category: "Cost",
    timeGrain: "Monthly",
    // A new budget must start on the first of this month, and Azure does not let that date be changed later.
    timePeriod: { startDate: `${new Date().toISOString().slice(0, "2026-01".length)}-01T00:00:00Z` },
    filter: { dimensions: { name: "ResourceGroupName", operator: "In", values: [...groups] } },
    notifications: Object.fromEntries(notifications),
  };
  new Budget("budget-monthly", args, { parent, ignoreChanges: ["timePeriod"] });
}
