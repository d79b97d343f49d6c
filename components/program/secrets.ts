// Makes each input and output secret that holds a part of a secret setting.
import * as pulumi from "@pulumi/pulumi";
import type { Secrets } from "../plan/secrecy";
import { isMap } from "../util/maps";

/**
 * Inputs that say which object a resource is, or what a Command runs. They are in its id or are ours, so hiding them gains
 * nothing, and a provider might take the change for a reason to replace it.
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
  return Object.fromEntries(entries.map(([key, item]) => [key, markSecrets(item, secrets)]));
}

function markOutput(value: unknown, secrets: Secrets): unknown {
  const holdsSecret = (part: unknown): boolean =>
    typeof part === "object" && part !== null ? Object.values(part).some(holdsSecret) : secrets.showIn(part);
  const whole = (known: unknown): unknown => (holdsSecret(known) ? pulumi.secret(known) : known);
  return pulumi.Output.isInstance(value) ? value.apply(whole) : whole(value);
}

/** Hides the secrets in the inputs of a component's resources. */
export function hideSecretInputs(secrets: Secrets): pulumi.ResourceTransformation {
  return ({ type, props, opts }) => {
    // A provider whose config changes may be replaced, and with it all that it made.
    if (secrets.keys.length === 0 || type.startsWith("pulumi:")) return undefined;
    const inputs = Object.entries<unknown>(props).map(([key, value]): [string, unknown] => [
      key,
      IDENTITY.test(key) ? value : markSecrets(value, secrets),
    ]);
    return { props: Object.fromEntries(inputs), opts };
  };
}

export function hideSecretOutputs<Outputs extends object>(outputs: Outputs, secrets: Secrets): Outputs {
  if (secrets.keys.length === 0) return outputs;
  return {
    ...outputs,
    ...Object.fromEntries(Object.entries(outputs).map(([name, value]) => [name, markOutput(value, secrets)])),
  };
}
