// Work on arguments that may be Outputs. A plain one stays plain, so a transformation can read it and a fault throws at once.
import * as pulumi from "@pulumi/pulumi";
import { isMap } from "../util/values";
import { failRun } from "./run";

/** The same properties, each of which may be an Output. */
export type Inputs<T> = { readonly [Key in keyof T]: pulumi.Input<NonNullable<T[Key]>> };

/** A list that may be an Output, or hold some. */
export type InputList<T> = pulumi.Input<readonly pulumi.Input<T>[]>;

function isDeferred(value: unknown): boolean {
  return value instanceof Promise || pulumi.Output.isInstance(value);
}

/** Whether a value is an Output or a promise, or has one at any depth. */
export function holdsOutput(value: unknown): boolean {
  // A set grows while it is walked, and takes each part once, even of a map that holds itself.
  const parts = new Set([value]);
  for (const part of parts) {
    if (isDeferred(part)) return true;
    if (isMap(part) || Array.isArray(part)) for (const inner of Object.values(part)) parts.add(inner);
  }
  return false;
}

function orFailRun<U>(work: (known: never) => U, known: unknown): U {
  try {
    return work(known as never);
  } catch (error) {
    return failRun(error);
  }
}

function later<U>(input: unknown, work: (known: never) => U): pulumi.Output<U> {
  return pulumi.output({ input }).apply((known) => orFailRun(work, known.input));
}

/** The result of `work`, once every part of the input is known. */
export function whenKnown<T, U>(input: T, work: (known: pulumi.Unwrap<T>) => U): U | pulumi.Output<U> {
  return holdsOutput(input) ? later(input, work) : work(input as pulumi.Unwrap<T>);
}

/** Waits for a list or a map, but not for its entries, so that one which a preview does not know hides no other. */
export function whenListed<T, U>(input: pulumi.Input<T>, work: (listed: T) => U): U | pulumi.Output<U> {
  if (pulumi.Output.isInstance(input)) return input.apply((listed) => orFailRun(work, listed));
  return input instanceof Promise ? later(input, work) : work(input);
}

/** The value, as an Output that also depends on the resources behind `dependency`, and is unknown for as long as that is. */
export function dependingOn<T>(dependency: pulumi.Input<unknown>, value: pulumi.Input<T>): pulumi.Output<T> {
  return pulumi.output({ dependency }).apply(() => value as T);
}

/** An Output's value, or undefined if it turns out to be unknown, as in a preview or outside an update's targets. */
export async function settled<T>(output: pulumi.Output<T>): Promise<T | undefined> {
  let value: T | undefined;
  // The SDK's one public way to wait for an Output that may never run its `apply`.
  await pulumi.isSecret(output.apply((known) => void (value = known)));
  return value;
}

/** Whether every resource exists. Unlike its id, that is known after an update whose targets left one out. */
export function allExist(resources: readonly pulumi.CustomResource[]): pulumi.Output<boolean> {
  const exist = pulumi.all(resources.map(({ id }) => id)).apply(() => true);
  return pulumi.runtime.isDryRun() ? exist : pulumi.output(settled(exist).then(Boolean));
}

/** `ignoreChanges` for as long as a condition holds. One that a preview does not know ignores nothing. */
export function ignoreWhile(when: pulumi.Output<boolean>, properties: readonly string[]): pulumi.ResourceTransform {
  return async ({ props, opts }) => {
    if ((await settled(when)) !== true) return undefined;
    // Left to itself, the SDK drops the inputs' dependencies here, and Pulumi would then rebuild a cluster but not its pools.
    const linked = await pulumi.runtime.serializeProperties("inputs", props, { keepOutputValues: true });
    return { props: linked, opts: { ...opts, ignoreChanges: [...(opts.ignoreChanges ?? []), ...properties] } };
  };
}
