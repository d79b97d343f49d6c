// When the schedule has the cluster running. A moment is a number of minutes since Monday, 00:00 UTC.
import { DAYS, offsetsIn, type TimeOfDay, WORKING_DAYS } from "../../settings/time-kinds";
import type { ScheduleSettings } from "./settings";

export const MINUTES_PER_WEEK = 7 * 24 * 60;
/** Two zones need not change their clocks together, so a time is judged in winter and in summer. */
export const SEASONS = [new Date("2027-01-15"), new Date("2027-07-15")] as const;
/** With no start time a person starts it, presumably for the working day that the stop ends. */
const PRESUMED_DAY_MINUTES = 12 * 60;

export type Day = (typeof DAYS)[number];
type Schedule = NonNullable<ScheduleSettings["aks_schedule"]>;

/** In minutes ahead of UTC. */
export const utcOffset = (zone: string | undefined, season: Date): number => offsetsIn(zone)(season);

export function momentOf(day: Day, { hour, minute }: TimeOfDay, offset = 0): number {
  return 60 * (24 * DAYS.indexOf(day) + hour) + minute - offset;
}

export function minutesBetween(from: number, to: number): number {
  return (((to - from) % MINUTES_PER_WEEK) + MINUTES_PER_WEEK) % MINUTES_PER_WEEK;
}

/** Each stretch of the week in which the cluster runs. */
export function runningSpans(schedule: Schedule, season: Date): { from: number; minutes: number }[] {
  const { start, stop, days = WORKING_DAYS, time_zone: zone } = schedule;
  if (stop === undefined) return [{ from: 0, minutes: MINUTES_PER_WEEK }];
  const offset = utcOffset(zone, season);
  const stops = days.map((day) => momentOf(day, stop, offset));
  const starts = start ? days.map((day) => momentOf(day, start, offset)) : stops.map((at) => at - PRESUMED_DAY_MINUTES);
  return starts.map((from) => ({ from, minutes: Math.min(...stops.map((at) => minutesBetween(from, at))) }));
}

/** Whether the cluster runs at any time in so many minutes from a moment. */
export function runsWithin(schedule: Schedule | undefined, season: Date, moment: number, minutes = 1): boolean {
  return runningSpans(schedule ?? {}, season).some(
    (span) => minutesBetween(span.from, moment) < span.minutes || minutesBetween(moment, span.from) < minutes,
  );
}

export function clockTime({ hour, minute }: TimeOfDay): string {
  return [hour, minute].map((part) => String(part).padStart(2, "0")).join(":");
}

/** For a message: when the schedule has the cluster running. */
export function runningTimes({ start, stop, days = WORKING_DAYS, time_zone: zone = "UTC" }: Schedule): string {
  const hours = [start && `from ${clockTime(start)}`, stop && `until ${clockTime(stop)}`].filter(Boolean).join(" ");
  return `${hours} (${zone}) on ${days.join(", ")}`;
}
