// Makes each input and output secret that holds a part of a secret setting.
import * as pulumi from "@pulumi/pulumi";
import type { Secrets } from "../settings/secrecy";
import { isMap } from "../util/maps";

/**
 * Inputs that say which object a resource is, or what a Command runs. They are in its id or are ours, so hiding them gains
 * nothing, and a provider might take the change for a reason to replace it.
 */
const IDENTITY =
  /name$|^(location|scope|namespace|metadata|kind|apiVersion|triggers|interpreter|stdin|create|update|delete)$/i;

/** Leaf by leaf, so that a diff still shows the rest, and a value that a preview does not know hides no other. */
function marked(value: unknown, secrets: Secrets): unknown {
  if (pulumi.Output.isInstance(value)) return value.apply((known) => marked(known, secrets));
  if (value instanceof Promise) return value.then((known) => marked(known, secrets));
  if (Array.isArray(value)) return value.map((item) => marked(item, secrets));
  if (!isMap(value)) return secrets.showIn(value) ? pulumi.secret(value) : value;
  const entries = Object.entries(value);
  // A key, such as a tag's name, can be hidden only with its whole map.
  if (entries.some(([key, item]) => secrets.showIn(key) && secrets.showIn(item))) return pulumi.secret(value);
  return Object.fromEntries(entries.map(([key, item]) => [key, marked(item, secrets)]));
}

function markedOutput(value: unknown, secrets: Secrets): unknown {
  const holdsSecret = (part: unknown): boolean =>
    typeof part === "object" && part !== null ? Object.values(part).some(holdsSecret) : secrets.showIn(part);
  const whole = (known: unknown): unknown => (holdsSecret(known) ? pulumi.secret(known) : known);
  return pulumi.Output.isInstance(value) ? value.apply(whole) : whole(value);
}

/**
 * Hides the secrets in every resource that is made from now on.
 *
 * @returns A function that ends this, and hides them in the stack's outputs.
 */
export function hideSecrets(secrets: Secrets): <Outputs extends object>(outputs: Outputs) => Outputs {
  if (secrets.keys.length === 0) return (outputs) => outputs;
  let active = true;
  pulumi.runtime.registerStackTransformation(({ type, props, opts }) => {
    // A provider whose config changes may be replaced, and with it all that it made.
    if (!active || type.startsWith("pulumi:")) return undefined;
    const inputs = Object.entries<unknown>(props).map(([key, value]): [string, unknown] => [
      key,
      IDENTITY.test(key) ? value : marked(value, secrets),
    ]);
    return { props: Object.fromEntries(inputs), opts };
  });
  return (outputs) => {
    active = false;
    const hidden = Object.entries(outputs).map(([name, value]) => [name, markedOutput(value, secrets)] as const);
    return { ...outputs, ...Object.fromEntries(hidden) };
  };
}
