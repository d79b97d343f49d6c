// Results go to standard output; progress and failures go to standard error.
import { EXIT, type ExitCode, exitCodeOf, explain } from "./failure";

export interface Report {
  readonly json: unknown;
  readonly lines: readonly string[];
  readonly exitCode?: ExitCode;
}

/** Removes control characters, so that text from a file or a server cannot send escape codes to the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, " ");
}

export function printReport({ json, lines }: Report, asJson: boolean): void {
  console.log("%s", asJson ? JSON.stringify(json, null, 2) : printable(lines.join("\n")));
}

/** Only stack traces and messages are shown, because an error's other properties can hold a request and its token. */
function stacksOf(error: unknown): string[] {
  return error instanceof Error ? [error.stack ?? error.message, ...stacksOf(error.cause)] : [];
}

export function printFailure(error: unknown, { json, debug }: { json?: boolean; debug?: boolean }): ExitCode {
  const exitCode = exitCodeOf(error);
  const isBug = exitCode === EXIT.internal;
  progress(isBug ? "This is a bug in hpcc-aks. Please report it, with these lines." : explain(error));
  if (isBug || debug === true) progress(stacksOf(error).join("\nCaused by "));
  if (json === true) printReport({ json: { error: explain(error) }, lines: [] }, true);
  return exitCode;
}

export function progress(text: string): void {
  console.error("%s", printable(text));
}

const HEARTBEAT_MS = 20_000;

/** Prints `doing`, and repeats it with the elapsed time until the work ends. */
export async function withProgress<T>(doing: string, work: () => Promise<T>): Promise<T> {
  const started = Date.now();
  progress(`${doing}...`);
  const heartbeat = setInterval(() => {
    progress(`${doing}... ${Math.round((Date.now() - started) / 1000)} s`);
  }, HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
  }
}

/** Rows as aligned columns. */
export function table(rows: readonly (readonly (string | number)[])[]): string[] {
  const cells = rows.map((row) => row.map(String));
  const widths = (cells[0] ?? []).map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  return cells.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")}`.trimEnd());
}

/** A heading and its lines, or nothing if there are none. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", heading, ...lines];
}

export const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
export const bullets = (items: readonly string[]): string[] => indented(items.map((item) => `- ${item}`));
