import { refuse } from "../../settings/check";
import type { TimeOfDay } from "../../settings/time-kinds";
import type { Feature } from "../../shared/feature";
import { SCHEDULE_SETTINGS, type ScheduleSettings } from "./settings";

/** Microsoft asks for 15 to 30 minutes between stopping a cluster and starting it. */
function tooClose(start: TimeOfDay | undefined, stop: TimeOfDay | undefined): boolean {
  if (start === undefined || stop === undefined) return false;
  const apart = Math.abs((start.hour - stop.hour) * 60 + start.minute - stop.minute);
  return Math.min(apart, 24 * 60 - apart) < 30;
}

export const schedule = {
  title: "Stopping and starting",
  settings: SCHEDULE_SETTINGS,
  checks: [
    refuse(
      "aks_schedule",
      ({ aks_schedule: s }) => s !== undefined && !s.start && !s.stop,
      "Give a stop time, a start time or both.",
    ),
    refuse("aks_schedule", ({ aks_schedule: s }) => s?.days?.length === 0, "Name at least one day."),
    refuse(
      "aks_schedule",
      ({ aks_schedule: s }) => tooClose(s?.start, s?.stop),
      "Put start and stop at least 30 minutes apart.",
    ),
  ],
  needs: (s) => [s.aks_schedule !== undefined && "schedule"],
  clusterArgs: ({ settings: { aks_schedule: given } }) => ({
    schedule: given && { days: given.days, start: given.start, stop: given.stop, timeZone: given.time_zone },
  }),
} satisfies Feature<ScheduleSettings>;
