import { inspect } from "node:util";
import * as pulumi from "@pulumi/pulumi";
import { SettingsError } from "../util/diagnostics";

/** Our own refusals and Azure's are plain errors. Any other kind, such as a TypeError, is a bug, and keeps its stack. */
function describe(cause: unknown): string {
  if (!(cause instanceof Error)) return String(cause);
  return cause.name === "Error" || cause instanceof SettingsError ? cause.message : inspect(cause);
}

/**
 * Ends the run with a message. Use it for any failure inside an `apply`: the SDK otherwise prefixes the message with a
 * property's name, hangs the failed promise on the error, and takes half a minute and gigabytes of memory to print that
 * for its own trace.
 *
 * @param conceal Hides secret settings in the message.
 */
export function failRun(cause: unknown, conceal = (message: string): string => message): never {
  const message = conceal(describe(cause));
  throw Object.defineProperties(new pulumi.RunError(message), {
    message: { get: () => message, set: () => undefined },
    cause: { value: cause },
    [inspect.custom]: { value: () => message },
  });
}
