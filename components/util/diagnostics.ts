// The one form in which every check, guard and lookup reports what it found.
import { withoutCredentials } from "./credentials";
import { textsAmong } from "./values";

export interface Diagnostic {
  /** Absent on an error, which stops a deployment before any resource is made. */
  readonly level?: "warning" | "info";
  /** The setting that it is about, with the path inside that setting if it has parts. */
  readonly key?: string;
  /** The setting's value. It is left out of the message if the setting is secret. */
  readonly value?: unknown;
  /** What is wrong and how to fix it, in whole sentences. */
  readonly message: string;
}

/** An error in one setting. */
export type Fault = Diagnostic & { readonly key: string };

export const isError = ({ level }: Diagnostic): boolean => level === undefined;

/** An error if `broken`. A value that is a map or a list could hold a password, so it is not shown. */
export function errorIf(broken: boolean, key: string, message: string, value?: unknown): Fault[] {
  return broken ? [{ key, message, ...(typeof value !== "object" && value !== undefined && { value }) }] : [];
}

/** A warning for each message that is given, so that a caller can write `condition && "message"`. */
export function warnings(...messages: readonly (string | false | undefined)[]): Diagnostic[] {
  return textsAmong(...messages).map((message) => ({ level: "warning", message }));
}

/** An error in one setting for each message that is given. */
export function errorsIn(key: string, ...messages: readonly (string | false | undefined)[]): Fault[] {
  return textsAmong(...messages).map((message) => ({ key, message }));
}

export function asWarnings<T extends Diagnostic>(diagnostics: readonly T[]): T[] {
  return diagnostics.map((diagnostic) => ({ ...diagnostic, level: "warning" }));
}

const LONGEST_VALUE_SHOWN = 100;

function show(value: unknown): string {
  const text = withoutCredentials(JSON.stringify(value));
  if (text.includes("PRIVATE KEY")) return "(a private key)";
  return text.length > LONGEST_VALUE_SHOWN ? `${text.slice(0, LONGEST_VALUE_SHOWN)}...` : text;
}

export function formatDiagnostic({ key, value, message }: Diagnostic): string {
  return key === undefined ? message : `${key}${value === undefined ? "" : ` = ${show(value)}`}: ${message}`;
}

export function messagesAt(level: Diagnostic["level"], diagnostics: readonly Diagnostic[]): string[] {
  return diagnostics.filter((each) => each.level === level).map(formatDiagnostic);
}

/** Every error in one set of settings, as one message. */
export class SettingsError extends Error {
  readonly faults: readonly Fault[];

  constructor(errors: readonly Diagnostic[]) {
    const heading = errors.length === 1 ? "1 setting is" : `${errors.length} settings are`;
    super([`${heading} invalid. Nothing was changed.`, ...errors.map((e) => `  - ${formatDiagnostic(e)}`)].join("\n"));
    this.name = "SettingsError";
    this.faults = errors.map((error) => ({ key: "", ...error }));
  }
}
