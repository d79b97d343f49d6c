import { local } from "@pulumi/command";
import type { PersistentVolumeClaim } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { shortHash } from "../util/digest";
import type { Volume } from "../shared/contracts";
import { kubernetesScript } from "../shared/script";
import type { ClaimContext } from "./args";

/** Runs when a claim has been made again or a storage key has changed, neither of which Kubernetes gets over alone. */
export function rebindVolumes(
  { name, parent, namespaceName, args }: ClaimContext,
  volumes: readonly Volume[],
  claims: readonly PersistentVolumeClaim[],
): pulumi.Resource {
  const keys = volumes.flatMap(({ device, accountKey }) =>
    accountKey === undefined ? [] : pulumi.output(accountKey).apply((key) => `${device.claim}=${shortHash(key, 12)}`),
  );
  const environment = {
    NAMESPACE: namespaceName,
    CLAIMS: volumes.map(({ device }) => device.claim).join(" "),
    // The script does not read this, but runs when it changes.
    CLAIM_IDS: pulumi.jsonStringify(claims.map(({ metadata }) => metadata.uid)),
    KEYS: pulumi.secret(keys).apply((pairs) => pairs.join(" ")),
  };
  return new local.Command(
    `${name}-mounts`,
    {
      ...kubernetesScript("rebind-volumes", args.cluster.kubeconfig, environment),
      create: "rebind and remount the volumes",
      addPreviousOutputInEnv: true,
      logging: "none",
    },
    { parent, additionalSecretOutputs: ["stdout"] },
  );
}
