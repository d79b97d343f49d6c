// The Commands around the Helm release.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { local } from "@pulumi/command";
import type { Secret } from "@pulumi/kubernetes/core/v1";
import type { Release } from "@pulumi/kubernetes/helm/v3/release";
import * as pulumi from "@pulumi/pulumi";
import type { Values } from "../chart/reading";
import { SECRETS } from "../chart/secret-names";
import type { Chart } from "../chart/source";
import { rollsDali } from "../chart/versions";
import { podScript } from "../scripts/files";
import { type Inputs, settled, whenKnown } from "../shared/inputs";
import { failRun } from "../shared/run";
import { clusterVariables, installedScript, rerunOnChange, storedScript, WITH_PREVIOUS_OUTPUT } from "../shared/script";
import { resumeStep } from "../state/checkpoint";
import type { Claims } from "../storage/volumes";
import type { ReleaseContext } from "./args";

const SCRIPTS = join(__dirname, "scripts");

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
): pulumi.Input<pulumi.Resource> {
  const { retained, uids, keyDigests } = claims;
  const variables = { NAMESPACE: namespaceName, VERSION: chart.version, CLAIMS: retained, KEYS: keyDigests };
  // While Dali is a Deployment, a change of any value may roll its pod.
  const mayRollDali = typeof chart.version !== "string" || rollsDali(chart.version);
  const script = installedScript(join(SCRIPTS, "prepare"), clusterVariables(args.cluster.kubeconfig, variables));
  const steps = rerunOnChange("prepare for the Helm release", [uids, mayRollDali && [chart, values]]);
  const opts = { parent, dependsOn, additionalSecretOutputs: ["stdout"], aliases: [{ name: `${name}-mounts` }] };
  const command = new local.Command(`${name}-prepare`, { ...script, ...steps, ...WITH_PREVIOUS_OUTPUT }, opts);
  if (pulumi.runtime.isDryRun()) return command;
  // A resource that `--target` leaves out keeps its old outputs.
  const ran = { step: command.update, version: command.environment.apply((environment) => environment?.VERSION) };
  const due = { step: steps.update, version: chart.version };
  const leftOut = `The update's targets leave out ${name}-prepare, without which Helm could start a second Dali on the same store. Add --target "**::${name}-prepare", or deploy with no target.`;
  return settled(pulumi.output({ ran, due })).then((known) =>
    known === undefined || isDeepStrictEqual(known.ran, known.due) ? command : failRun(leftOut),
  );
}

/**
 * Makes two Commands. One stops HPCC in order before its release or its cluster is deleted, so that Dali saves its
 * store. The other starts a stopped HPCC, adds the probes for Dali, waits until no old pod is left, and fills `libraryKey`.
 *
 * @returns The second Command. Once it has run, HPCC is running and its pods have been restarted.
 */
export function stopAndResume(
  { name, parent, namespaceName, args }: ReleaseContext,
  release: Release,
  { chart, values, libraryKey }: Installation & { readonly libraryKey?: Secret },
): pulumi.Resource {
  const variables = clusterVariables(args.cluster.kubeconfig, { NAMESPACE: namespaceName });
  const options = { parent, deleteBeforeReplace: true };
  // It is replaced, and so stops HPCC, exactly when the release is.
  const stop = { ...storedScript("shutdown", variables), delete: "stop", triggers: [release.namespace] };
  const shutdown = new local.Command(`${name}-shutdown`, stop, options);
  const keyVariable = libraryKey && { LIBRARY_KEY_SECRET: SECRETS.libraryKey };
  const script = installedScript(join(SCRIPTS, "resume"), { ...variables, ...keyVariable });
  const steps = rerunOnChange(whenKnown(chart.version, resumeStep), [
    podScript(join(SCRIPTS, "dali-probe.sh")),
    values,
    // A Secret that is made again is empty.
    libraryKey?.metadata.uid,
  ]);
  // It is deleted before the stop begins, so the next `up` makes it again even if the stop failed or was interrupted.
  return new local.Command(`${name}-resume`, { ...script, ...steps, triggers: [shutdown.id] }, options);
}
