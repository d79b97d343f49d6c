import { inspect } from "node:util";
import * as pulumi from "@pulumi/pulumi";

/**
 * Ends the run with a message and no stack trace. Use it for any failure inside an `apply`: the SDK otherwise prefixes
 * the message with a property's name, hangs the failed promise on the error, and takes half a minute and gigabytes of
 * memory to print that for its own trace.
 */
export function halt(cause: unknown): never {
  const message = cause instanceof Error ? cause.message : String(cause);
  throw Object.defineProperties(new pulumi.RunError(message), {
    message: { get: () => message, set: () => undefined },
    [inspect.custom]: { value: () => message },
  });
}
