import { optional, type ValuesOf } from "../../settings/define";
import { record } from "../../settings/kinds";
import { day, timeOfDay, timeZone } from "../../settings/time-kinds";
import type { ScheduleSettings } from "../schedule/settings";

const maintenanceWindow = record({
  day: day.schema.optional(),
  time: timeOfDay.schema.optional(),
  time_zone: timeZone.schema.optional(),
});

export const MAINTENANCE_SETTINGS = {
  maintenance_window: optional(
    maintenanceWindow,
    "Sunday, 04:00, UTC",
    "The start of the eight hours a week in which AKS may restart nodes. See [upgrading](upgrading.md#the-maintenance-window).",
  ),
};

export type MaintenanceSettings = ScheduleSettings & ValuesOf<typeof MAINTENANCE_SETTINGS>;
