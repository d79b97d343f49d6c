// The Commands around the Helm release.
import { join } from "node:path";
import { local } from "@pulumi/command";
import type { Secret } from "@pulumi/kubernetes/core/v1";
import type { Release } from "@pulumi/kubernetes/helm/v3/release";
import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import type { Values } from "../chart/reading";
import { SECRETS } from "../chart/secret-names";
import type { Chart } from "../chart/source";
import { rollsDali } from "../chart/versions";
import { podScript } from "../scripts/files";
import { type Inputs, whenKnown, whenListed } from "../shared/inputs";
import { clusterVariables, installedScript, rerunOnChange, storedScript, WITH_PREVIOUS_OUTPUT } from "../shared/script";
import { resumeStep } from "../state/checkpoint";
import type { Claims } from "../storage/volumes";
import { isMap } from "../util/maps";
import type { ReleaseContext } from "./args";

const SCRIPTS = join(__dirname, "scripts");

/** These lists, and these keys of their entries, decide which servers need a probe, and at which port Dali is. */
const SERVER_LISTS = ["dali", "dfuserver", "eclagent", "eclccserver", "thor"];
const servers = z.array(
  z.object({ name: z.unknown(), disabled: z.unknown().optional(), service: z.unknown().optional() }),
);

interface Installation {
  readonly chart: Inputs<Chart>;
  readonly values: pulumi.Input<Values>;
}

/**
 * Rebinds claims that were made again, remounts the shares when a storage key has changed, and keeps Helm from running
 * two Dalis at once. For a new key or a new version it stops HPCC.
 *
 * @param dependsOn All else that the release waits for, so that no failure of those leaves HPCC stopped.
 */
export function prepareForRelease(
  { name, parent, namespaceName, args }: ReleaseContext,
  { chart, values, claims }: Installation & { readonly claims: Claims },
  dependsOn: pulumi.Resource[],
): pulumi.Resource {
  const { names = "", uids, keyDigests = "" } = claims.retained ?? {};
  const variables = { NAMESPACE: namespaceName, VERSION: chart.version, CLAIMS: names, KEYS: keyDigests };
  // While Dali is a Deployment, a change of any value may roll its pod.
  const mayRollDali = typeof chart.version !== "string" || rollsDali(chart.version);
  return new local.Command(
    `${name}-prepare`,
    {
      ...installedScript(join(SCRIPTS, "prepare"), clusterVariables(args.cluster.kubeconfig, variables)),
      ...rerunOnChange("prepare for the Helm release", [uids, mayRollDali && [chart, values]]),
      ...WITH_PREVIOUS_OUTPUT,
    },
    { parent, dependsOn, additionalSecretOutputs: ["stdout"], aliases: [{ name: `${name}-mounts` }] },
  );
}

/**
 * Makes two Commands. One stops HPCC in order before its release or its cluster is deleted, so that Dali saves its
 * store. The other starts a stopped HPCC, adds the probes for Dali, and fills `libraryKey`.
 *
 * @returns The second, after which HPCC runs and none of this restarts a pod.
 */
export function stopAndResume(
  { name, parent, namespaceName, args }: ReleaseContext,
  release: Release,
  { chart, values, libraryKey }: Installation & { readonly libraryKey?: Secret },
): pulumi.Resource {
  const variables = clusterVariables(args.cluster.kubeconfig, { NAMESPACE: namespaceName });
  const options = { parent, deleteBeforeReplace: true };
  const shutdown = new local.Command(
    `${name}-shutdown`,
    // It is replaced, and so stops HPCC, exactly when the release is.
    { ...storedScript("shutdown", variables), delete: "stop", triggers: [release.namespace] },
    options,
  );
  return new local.Command(
    `${name}-resume`,
    {
      ...installedScript(join(SCRIPTS, "resume"), {
        ...variables,
        ...(libraryKey && { LIBRARY_KEY_SECRET: SECRETS.libraryKey }),
      }),
      ...rerunOnChange(whenKnown(chart.version, resumeStep), [
        podScript(join(SCRIPTS, "dali-probe.sh")),
        whenListed(values, (all) => SERVER_LISTS.map((list) => servers.safeParse(all[list]).data)),
        // The key comes from the image, and a Secret that is made again is empty.
        libraryKey && [libraryKey.metadata.uid, whenListed(values, ({ global }) => isMap(global) && global.image)],
      ]),
      // It is deleted before the stop begins, so the next `up` makes it again even if the stop failed or was interrupted.
      triggers: [shutdown.id],
    },
    options,
  );
}
