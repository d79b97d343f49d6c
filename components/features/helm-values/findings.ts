import type { Fault } from "../../util/diagnostics";

/** A message never quotes the user's values: `value` does, and is dropped where `helm_values` is a secret. */
export interface Finding extends Fault {
  /** It may well work, so it is never refused. */
  readonly warning?: boolean;
}

/** A finding if `broken`. A value that is a map or a list could hold anything, so it is not shown. */
export function when(broken: boolean, key: string, message: string, value?: unknown): Finding[] {
  return broken ? [{ key, message, ...(typeof value !== "object" && value !== undefined && { value }) }] : [];
}

export function asWarnings(findings: readonly Finding[]): Finding[] {
  return findings.map((finding) => ({ ...finding, warning: true }));
}
