import { Secret } from "@pulumi/kubernetes/core/v1";
import type { ReleaseContext } from "./args";
import { SECRETS } from "./values/spec";

/**
 * With code security on, the compiler must trust the key that signed HPCC's standard library. The Secret is empty until
 * the step after the release fills it: the pods need it to start, and the key is in their image.
 */
export function createLibraryKeySecret({ name, namespace, kubernetes, args }: ReleaseContext): Secret | undefined {
  if (args.codeSecurity !== true) return undefined;
  return new Secret(`${name}-library-key`, { metadata: { name: SECRETS.libraryKey, namespace } }, kubernetes);
}
