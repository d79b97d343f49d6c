// The weekly windows in which AKS upgrades the cluster, which restarts nodes and ends running jobs.
import type { Settings } from "../../plan/features";
import { DAYS, type TimeOfDay } from "../../settings/time-kinds";
import { clockTime, type Day, momentOf, runningTimes, runsWithin, SEASONS, utcOffset } from "../schedule/week";

/** The shortest that AKS takes. */
export const WINDOW_HOURS = 4;

export interface MaintenanceWindow {
  /**
   * The day on which it starts.
   * @default "Sunday"
   */
  readonly day?: Day;
  /**
   * The time at which it starts.
   * @default 04:00
   */
  readonly time?: TimeOfDay;
  /**
   * As Windows names it. AKS takes a fixed offset, so this is the zone's standard time all year.
   * @default "UTC"
   */
  readonly timeZone?: string;
}

export interface Window {
  readonly day: Day;
  readonly time: TimeOfDay;
  /** In minutes ahead of UTC. */
  readonly offset: number;
}

/** Kubernetes' patches come first, and the nodes' images straight after. */
export function windowsOf({ day = "Sunday", time = { hour: 4, minute: 0 }, timeZone }: MaintenanceWindow = {}): Record<
  "kubernetes" | "nodes",
  Window
> {
  const offset = Math.min(...SEASONS.map((season) => utcOffset(timeZone, season)));
  const later = time.hour + WINDOW_HOURS;
  const laterDay = DAYS[(DAYS.indexOf(day) + Math.floor(later / 24)) % DAYS.length] ?? day;
  return { kubernetes: { day, time, offset }, nodes: { day: laterDay, time: { ...time, hour: later % 24 }, offset } };
}

export function maintenanceOf({ maintenance_window: given }: Settings): MaintenanceWindow | undefined {
  return given && { day: given.day, time: given.time, timeZone: given.time_zone };
}

export function maintenanceWarnings(settings: Settings): string[] {
  const { aks_schedule: schedule, maintenance_window: given, components } = settings;
  if (schedule === undefined || !components.includes("aks")) return [];
  const { kubernetes, nodes } = windowsOf(maintenanceOf(settings));
  const missed = Object.entries({ "Kubernetes' patches": kubernetes, "the nodes' security updates": nodes })
    .filter(([, { day, time, offset }]) =>
      SEASONS.some((season) => !runsWithin(schedule, season, momentOf(day, time, offset), 60 * WINDOW_HOURS)),
    )
    .map(([updates]) => updates);
  if (missed.length === 0) return [];
  return [
    `aks_schedule keeps the cluster stopped when it would get ${missed.join(" and ")}. ` +
      `Its maintenance_window is ${2 * WINDOW_HOURS} hours from ${kubernetes.day} ${clockTime(kubernetes.time)} (${given?.time_zone ?? "UTC"}). ` +
      `Move that to when it runs: ${runningTimes(schedule)}.`,
  ];
}
