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

/** The name under which the tables know a place's zone: Europe/Kyiv is Europe/Kiev. */
function canonicalZone(timeZone: string): string {
  return unlessThrown(() => new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone) ?? timeZone;
}

/** As Windows names it, since Logic Apps know no other names. */
export const timeZone = scalar(
  "a time zone such as `America/New_York` or `Eastern Standard Time`",
  (typed): string | undefined => {
    const names = WINDOWS_TO_IANA_MAP.map(({ windowsName }) => windowsName);
    const among = (known: readonly string[], wanted: string): string | undefined =>
      known.find((name) => name.toLowerCase() === wanted.toLowerCase());
    // Abbreviations mislead: in the tables, EST is a zone with no summer time.
    if (!typed.includes("/")) return among(names, typed);
    const places = names.flatMap((name) => findIana(name));
    return findWindows(among(places, typed) ?? among(places, canonicalZone(typed)) ?? "")[0];
  },
);

export const day = oneOf(DAYS, Object.fromEntries(DAYS.map((name) => [name.slice(0, 3), name])));

export const daysInSpan = scalar("a day such as `Monday`, or a span such as `Mon-Fri`", (typed) => {
  const ends = typed.split(/[-–]/).map((end) => DAYS.findIndex((name) => name === day.schema.safeParse(end).data));
  const [first = -1, last = first] = ends;
  if (ends.length > 2 || ends.includes(-1)) return undefined;
  return [...DAYS, ...DAYS].slice(first, (last < first ? last + DAYS.length : last) + 1);
});

/** A place in a Windows time zone, which is what Kubernetes and `Intl` take. */
export function ianaTimeZone(zone = "UTC"): string {
  return findIana(zone, "001")[0] ?? "Etc/UTC";
}
