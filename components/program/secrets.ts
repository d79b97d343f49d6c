// Makes each input and output secret that holds a part of a secret setting.
import * as pulumi from "@pulumi/pulumi";
import type { Secrets } from "../plan/secrecy";
import { isMap, leavesOf, mapValues } from "../util/values";

/**
 * The inputs that identify a resource, or say what a Command runs. Hiding them gains nothing, because they show in the
 * resource's id or are our own text, and a provider might replace the resource for the change.
 */
const IDENTITY =
  /name$|^(location|scope|namespace|metadata|kind|apiVersion|triggers|interpreter|stdin|create|update|delete)$/i;

/** Leaf by leaf, so that a diff still shows the rest, and a value that a preview does not know hides no other. */
function markSecrets(value: unknown, secrets: Secrets): unknown {
  if (pulumi.Output.isInstance(value)) return value.apply((known) => markSecrets(known, secrets));
  if (value instanceof Promise) return value.then((known) => markSecrets(known, secrets));
  if (Array.isArray(value)) return value.map((item) => markSecrets(item, secrets));
  if (!isMap(value)) return secrets.showIn(value) ? pulumi.secret(value) : value;
  const entries = Object.entries(value);
  // A key, such as a tag's name, can be hidden only with its whole map.
  if (entries.some(([key, item]) => secrets.showIn(key) && secrets.showIn(item))) return pulumi.secret(value);
  return mapValues(value, (item) => markSecrets(item, secrets));
}

/** Hides the secrets in the inputs of a component's resources. */
export function hideSecretInputs(secrets: Secrets): pulumi.ResourceTransformation {
  return ({ type, props, opts }) => {
    // A provider whose config changes may be replaced, and with it all that it made.
    if (secrets.keys.length === 0 || type.startsWith("pulumi:")) return undefined;
    const hide = (value: unknown, key: string): unknown => (IDENTITY.test(key) ? value : markSecrets(value, secrets));
    return { props: mapValues(props, hide), opts };
  };
}

/** Makes each stack output secret as a whole if any part of it is. */
export function hideSecretOutputs<Outputs extends object>(outputs: Outputs, secrets: Secrets): Outputs {
  if (secrets.keys.length === 0) return outputs;
  const hide = (known: unknown): unknown => (leavesOf(known).some(secrets.showIn) ? pulumi.secret(known) : known);
  const whenKnown = (value: unknown): unknown => (pulumi.Output.isInstance(value) ? value.apply(hide) : hide(value));
  return mapValues(outputs as Record<string, unknown>, whenKnown) as Outputs;
}
