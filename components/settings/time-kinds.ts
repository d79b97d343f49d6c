// Days, times and time zones, read as people type them.
import { findIana, findWindows, WINDOWS_TO_IANA_MAP } from "windows-iana";
import { unlessThrown } from "../util/values";
import { oneOf, scalar } from "./kinds";

export const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"] as const;
export const WORKING_DAYS = DAYS.slice(0, 5);

export interface TimeOfDay {
  /** From 0 to 23. */
  readonly hour: number;
  /** From 0 to 59. */
  readonly minute: number;
}

export const timeOfDay = scalar("a time such as `07:30` or `7 pm`", (typed): TimeOfDay | undefined => {
  const [, hours, minutes, half] =
    /^(\d{1,2})(?::([0-5]\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?$/.exec(typed.toLowerCase()) ?? [];
  const hour = Number(hours);
  if (!(half === undefined ? hour < 24 : hour >= 1 && hour <= 12)) return undefined;
  return { hour: half === undefined ? hour : (hour % 12) + (half === "p" ? 12 : 0), minute: Number(minutes ?? 0) };
});

const WINDOWS_NAMES: readonly string[] = WINDOWS_TO_IANA_MAP.map(({ windowsName }) => windowsName);

/** The name under which `Intl` knows a place's zone: Europe/Kyiv is Europe/Kiev. */
function canonicalZone(timeZone: string): string | undefined {
  return unlessThrown(() => new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone);
}

/** A place, or Windows' name for a zone. */
export const timeZone = scalar("a time zone such as `America/New_York` or `Eastern Standard Time`", (typed) => {
  if (/^(etc\/)?(gmt|utc)$/i.test(typed)) return "UTC";
  // Abbreviations mislead: in the tables, EST is a zone with no summer time.
  if (!typed.includes("/")) return WINDOWS_NAMES.find((name) => name.toLowerCase() === typed.toLowerCase());
  const canonical = canonicalZone(typed);
  // Kubernetes takes a name only in its right case, which `Intl` gives unless it knows the zone by an older one.
  return canonical?.toLowerCase() !== typed.toLowerCase() &&
    canonical !== undefined &&
    /^[A-Z].*\/[A-Z]/.test(typed) &&
    /[a-z]/.test(typed)
    ? typed
    : canonical;
});

export const day = oneOf(DAYS, Object.fromEntries(DAYS.map((name) => [name.slice(0, 3), name])));

export const daysInSpan = scalar("a day such as `Monday`, or a span such as `Mon-Fri`", (typed) => {
  const ends = typed.split(/[-–]/).map((end) => DAYS.findIndex((name) => name === day.schema.safeParse(end).data));
  const [first = -1, last = first] = ends;
  if (ends.length > 2 || ends.includes(-1)) return undefined;
  return [...DAYS, ...DAYS].slice(first, (last < first ? last + DAYS.length : last) + 1);
});

/** The zone as Kubernetes and `Intl` take it. */
export function ianaTimeZone(zone = "UTC"): string {
  if (zone.includes("/")) return zone;
  // The table's first place for this zone has since left it.
  return zone === "Mountain Standard Time (Mexico)" ? "America/Mazatlan" : (findIana(zone, "001")[0] ?? "Etc/UTC");
}

/** A function that gives the zone's minutes ahead of UTC at a moment. */
export function offsetsIn(zone: string | undefined): (moment: Date | number) => number {
  const format = new Intl.DateTimeFormat("en", { timeZone: ianaTimeZone(zone), timeZoneName: "longOffset" });
  return (moment) => {
    const [, sign = "+", hours = "0", minutes = "0"] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(moment)) ?? [];
    return Number(`${sign}${60 * Number(hours) + Number(minutes)}`);
  };
}

export const DAY_MS = 86_400_000;
/** Noon on each day of one year. It is a fixed year, so that a plan does not depend on the day on which it is made. */
export const YEAR = Array.from({ length: 365 }, (_, index) => Date.UTC(2027, 0, 1, 12) + index * DAY_MS);

/** Windows' name for a zone whose clocks agree with this one's all year, since Logic Apps know no other names. */
export function windowsTimeZone(zone: string): string | undefined {
  if (!zone.includes("/")) return zone;
  const wanted = offsetsIn(zone);
  // The table is old, so the name that it gives is only the first to be tried.
  const listed = [zone, canonicalZone(zone) ?? zone].flatMap((place) => findWindows(place));
  return [...listed, ...WINDOWS_NAMES].find((name) => {
    const offset = offsetsIn(name);
    return YEAR.every((noon) => offset(noon) === wanted(noon));
  });
}
