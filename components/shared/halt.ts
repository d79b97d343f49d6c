import { inspect } from "node:util";
import * as pulumi from "@pulumi/pulumi";
import { SettingsError } from "../util/diagnostics";

let conceal = (message: string): string => message;

/** Sets what hides secret settings in this run's messages. The engine hides only a whole value, just as it was typed. */
export function concealInMessages(filter: (message: string) => string): void {
  conceal = filter;
}

/** `pulumi.log.warn`, with no secret setting. */
export function warn(message: string): Promise<void> {
  return pulumi.log.warn(conceal(message));
}

/** `pulumi.log.info`, with no secret setting. */
export function inform(message: string): Promise<void> {
  return pulumi.log.info(conceal(message));
}

/** Our own refusals and Azure's are plain errors. Any other kind, such as a TypeError, is a bug, and keeps its stack. */
function describe(cause: unknown): string {
  if (!(cause instanceof Error)) return String(cause);
  return cause.name === "Error" || cause instanceof SettingsError ? cause.message : inspect(cause);
}

/**
 * Ends the run with a message. Use it for any failure inside an `apply`: the SDK otherwise prefixes the message with a
 * property's name, hangs the failed promise on the error, and takes half a minute and gigabytes of memory to print that
 * for its own trace.
 */
export function halt(cause: unknown): never {
  // Pulumi awaits `export = deploy()` only after it has failed. With no listener, Node warns of that as if of a crash.
  if (process.listenerCount("rejectionHandled") === 0) process.on("rejectionHandled", () => undefined);
  const message = conceal(describe(cause));
  throw Object.defineProperties(new pulumi.RunError(message), {
    message: { get: () => message, set: () => undefined },
    cause: { value: cause },
    [inspect.custom]: { value: () => message },
  });
}
