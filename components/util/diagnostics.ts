import { withoutCredentials } from "./credentials";

/** Something wrong with the settings, which stops a deployment before any resource is made. */
export interface Fault {
  /** The setting, with the path inside it if it has parts. */
  readonly key: string;
  readonly value?: unknown;
  /** What is wrong and how to fix it, in whole sentences. */
  readonly message: string;
}

const LONGEST_VALUE_SHOWN = 100;

function show(value: unknown): string {
  const text = withoutCredentials(JSON.stringify(value));
  if (text.includes("PRIVATE KEY")) return "(a private key)";
  return text.length > LONGEST_VALUE_SHOWN ? `${text.slice(0, LONGEST_VALUE_SHOWN)}...` : text;
}

export function describeFault({ key, value, message }: Fault): string {
  return `${key}${value === undefined ? "" : ` = ${show(value)}`}: ${message}`;
}

/** Every fault of one set of settings, as one message. */
export class SettingsError extends Error {
  constructor(readonly faults: readonly Fault[]) {
    const heading = faults.length === 1 ? "1 setting is" : `${faults.length} settings are`;
    super([`${heading} invalid. Nothing was changed.`, ...faults.map((f) => `  - ${describeFault(f)}`)].join("\n"));
    this.name = "SettingsError";
  }
}
