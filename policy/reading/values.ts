// The SDK throws when a rule touches a value that a preview does not know, and the engine then lowers the rule to an
// advisory. So rules read a copy in which such a value is UNKNOWN, and each rule decides how to treat that.
import { UnknownValueError } from "@pulumi/policy";
import { mapAt, UNKNOWN } from "../../components/chart/reading";

export function copyMarkingUnknowns(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.keys(value).map((key): [string, unknown] => {
    try {
      return [key, copyMarkingUnknowns(Reflect.get(value, key))];
    } catch (error) {
      if (error instanceof UnknownValueError) return [key, UNKNOWN];
      throw error;
    }
  });
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** The value of a key, whatever its case. Azure compares names that way. */
export function getIgnoringCase(map: unknown, name: string): unknown {
  return Object.entries(mapAt(map)).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}

/** A value as a message shows it. */
export function describeValue(value: unknown): string {
  if (value === UNKNOWN) return "not known at preview";
  return value === undefined || value === null ? "not set" : JSON.stringify(value);
}
