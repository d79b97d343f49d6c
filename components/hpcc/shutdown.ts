import { local } from "@pulumi/command";
import type { Release } from "@pulumi/kubernetes/helm/v3/release";
import type * as pulumi from "@pulumi/pulumi";
import { resumeStep } from "../state/resume";
import { kubernetesScript } from "../shared/script";
import { whenKnown } from "../shared/inputs";
import type { ReleaseContext } from "./args";

/** Stops HPCC in order before its release or its cluster is deleted, so that Dali saves its store. Returns the step after which HPCC runs. */
export function shutDownBeforeDelete(
  { name, parent, namespaceName, args }: ReleaseContext,
  release: Release,
  version: pulumi.Input<string>,
): pulumi.Resource {
  const shared = {
    ...kubernetesScript("shutdown", args.cluster.kubeconfig, { NAMESPACE: namespaceName }),
    // Replaced, and so run, exactly when the release is.
    triggers: [release.namespace],
  };
  const options = { parent, deleteBeforeReplace: true };
  const shutdown = new local.Command(`${name}-shutdown`, { ...shared, delete: "stop" }, options);
  // It is deleted before the stop begins. So the next `up` makes it again, even if the stop failed or was interrupted.
  return new local.Command(
    `${name}-resume`,
    { ...shared, triggers: [shutdown.id], create: whenKnown(version, resumeStep) },
    options,
  );
}
