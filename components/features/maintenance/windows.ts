import { MaintenanceConfiguration } from "@pulumi/azure-native/containerservice/maintenanceConfiguration";
import type * as pulumi from "@pulumi/pulumi";
import type { Cluster } from "../../shared/azure/cluster";
import type { GroupContext } from "../../shared/azure/resource-group";
import { whenKnown } from "../../shared/inputs";
import { clockTime } from "../schedule/week";
import { type MaintenanceWindow, WINDOW_HOURS, windowsOf } from "./settings";

const CONFIGURATIONS = [
  { label: "kubernetes", configName: "aksManagedAutoUpgradeSchedule" },
  { label: "nodes", configName: "aksManagedNodeOSUpgradeSchedule" },
] as const;

function signed(minutes: number): string {
  const size = Math.abs(minutes);
  return (minutes < 0 ? "-" : "+") + clockTime({ hour: Math.floor(size / 60), minute: size % 60 });
}

export function createMaintenanceWindows(
  { name, parent, inGroup }: GroupContext,
  cluster: Cluster,
  pools: readonly pulumi.Resource[],
  wanted?: pulumi.Input<MaintenanceWindow>,
): void {
  const earlier = [...pools];
  for (const { label, configName } of CONFIGURATIONS) {
    const maintenanceWindow = whenKnown(wanted, (known) => {
      const { day, time, offset } = windowsOf(known)[label];
      const schedule = { weekly: { intervalWeeks: 1, dayOfWeek: day } };
      return { schedule, startTime: clockTime(time), utcOffset: signed(offset), durationHours: WINDOW_HOURS };
    });
    const place = { resourceGroupName: inGroup.resourceGroupName, resourceName: cluster.resource.name, configName };
    const opts = { parent, dependsOn: [...earlier], deletedWith: cluster.resource };
    earlier.push(new MaintenanceConfiguration(`${name}-${label}-maintenance`, { ...place, maintenanceWindow }, opts));
  }
}
