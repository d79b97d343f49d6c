import { createInterface } from "node:readline";
import { EXIT, Failure } from "./failure";
import { progress } from "./report";

export interface ConfirmOptions {
  readonly yes?: boolean;
}

/** Call this before any long work, so that a script that lacks --yes fails at once. */
export function requireTerminalOrYes({ yes }: ConfirmOptions): void {
  if (yes !== true && !process.stdin.isTTY)
    throw new Failure("This command asks before it changes anything, and has no terminal. Pass --yes.", EXIT.usage);
}

export async function confirm(what: readonly string[], { yes }: ConfirmOptions, signal: AbortSignal): Promise<void> {
  progress(what.join("\n"));
  if (yes === true) return;
  process.stderr.write("Type yes to go on: ");
  const lines = createInterface({ input: process.stdin, signal });
  const answer = await new Promise((resolve) => lines.once("line", resolve).once("close", resolve));
  lines.close();
  if (String(answer).trim().toLowerCase() !== "yes") throw new Failure("It was not confirmed.");
}
