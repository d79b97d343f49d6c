import { local } from "@pulumi/command";
import type { Release } from "@pulumi/kubernetes/helm/v3/release";
import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import type { Values } from "../chart/reading";
import { whenListed } from "../shared/inputs";
import { digestOf, kubernetesScript } from "../shared/script";
import type { ReleaseContext } from "./args";

/** What decides which of these servers exist, and at which port they find Dali. */
const entries = z.array(
  z.object({ name: z.unknown(), disabled: z.unknown().optional(), service: z.unknown().optional() }),
);
const LISTS = ["dali", "dfuserver", "eclagent", "eclccserver", "thor"];

/** Lets jobs run again soon after Dali has restarted. Returns the step after which no pod restarts for it. */
export function probeForDali(
  { name, parent, namespaceName, args }: ReleaseContext,
  release: Release,
  { version, values }: { version: pulumi.Input<string>; values: pulumi.Input<Values> },
  running: pulumi.Resource,
): pulumi.Resource {
  const environment = {
    NAMESPACE: namespaceName,
    // The script does not read this, but runs when it changes.
    SERVERS: digestOf(
      whenListed(values, (all) => [version, ...LISTS.map((list) => entries.safeParse(all[list]).data)]),
    ),
  };
  return new local.Command(
    `${name}-dali-probes`,
    {
      ...kubernetesScript("dali-probes", args.cluster.kubeconfig, environment),
      create: "add the probes",
      // A release that is made again has none.
      triggers: [release.namespace],
    },
    { parent, dependsOn: running, deleteBeforeReplace: true },
  );
}
