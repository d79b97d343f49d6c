// With code security on, the compiler must trust the key that signed HPCC's standard library, or parts of that fail.
import { local } from "@pulumi/command";
import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { SECRETS } from "./values/spec";
import { kubernetesScript } from "../shared/script";
import type { ReleaseContext } from "./args";

/** Empty at first: the pods need it to start, and the key is known only once their image is in the cluster. */
export function createLibraryKeySecret({ name, namespace, kubernetes, args }: ReleaseContext): Secret | undefined {
  if (args.codeSecurity !== true) return undefined;
  return new Secret(`${name}-library-key`, { metadata: { name: SECRETS.libraryKey, namespace } }, kubernetes);
}

/** @param image Whatever decides the image. The key is read again when it changes. */
export function trustLibrary(context: ReleaseContext, secret: Secret, running: pulumi.Resource, image: unknown): void {
  const { name, parent, namespaceName, args } = context;
  const environment = {
    NAMESPACE: namespaceName,
    SECRET: SECRETS.libraryKey,
    IMAGE: pulumi.jsonStringify(image),
    // The script does not read this, but runs when it changes: a Secret that is made again is empty.
    SECRET_ID: secret.metadata.uid,
  };
  new local.Command(
    `${name}-trust-library`,
    {
      ...kubernetesScript("trust-library", args.cluster.kubeconfig, environment),
      create: "trust the standard library's key",
    },
    { parent, dependsOn: running },
  );
}
