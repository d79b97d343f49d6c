// The planes for which the chart makes a claim. Their files go with the claim, and so with the release and the cluster.
import { entries, type Entry, rootEntry, text, type Values } from "../../chart/reading";
import { type Holding, keepsComponent, type MayLeaveOut } from "../../guard/holding";
import { CLUSTER } from "../../guard/names";
import type { Update } from "../../shared/feature";
import { deployedRelease } from "../../state/deployed-release";
import type { StackState } from "../../state/stack-state";
import type { StorageSettings } from "../../storage/settings";
import type { Diagnostic } from "../../util/diagnostics";
import type { HelmValuesSettings } from "./settings";

/** What HPCC keeps on these, it makes again. */
const SCRATCH = ["spill", "temp", "git", "debug"];

function chartPlanes(values: Values): Entry[] {
  return entries(rootEntry(values), "storage", "planes").filter(
    ({ values: plane }) => "storageClass" in plane && !("pvc" in plane) && !SCRATCH.includes(text(plane.category)),
  );
}

const isSameClaim = (one: Entry) => (other: Entry) =>
  one.name === other.name && one.values.storageClass === other.values.storageClass;

type Wanted = MayLeaveOut & { readonly hpcc_namespace: string; readonly helm_values: Values };

/** @param wanted Its `helm_values` must have the planes as a list. */
export function chartPlaneHoldings(wanted: Wanted, state: StackState, component = "hpcc"): Holding[] {
  const release = deployedRelease(state, component);
  if (release === undefined) return [];
  return chartPlanes(release.values).map((plane) => {
    const restsOn = {
      ...keepsComponent(wanted, "hpcc"),
      hpcc_namespace: [release.namespace, wanted.hpcc_namespace] as const,
      helm_values: chartPlanes(wanted.helm_values).some(isSameClaim(plane)),
    };
    const what = `deletes the claim of the plane ${plane.name}, with all its files`;
    return { restsOn, inside: [CLUSTER], loss: { harm: "data", what, id: `${what} ${release.modified ?? ""}` } };
  });
}

/** A stack that has such a plane already gets a warning, because it could neither keep the plane nor remove it. */
export function checkPlanesLast(
  settings: HelmValuesSettings & StorageSettings,
  { state, values, promisesToKeep }: Update,
): Diagnostic[] {
  if (!promisesToKeep || !settings.components.includes("hpcc")) return [];
  const deployed = chartPlanes(deployedRelease(state)?.values ?? {});
  const message =
    "The stack can neither protect nor back up a claim that the chart makes: any destroy deletes it, with its files. " +
    "Keep such files in the plane data, under a scope of their own, or use landing_zones.";
  return chartPlanes(values.merged).map((plane) => ({
    key: plane.path,
    message,
    ...((settings.helm_values_unchecked || deployed.some(isSameClaim(plane))) && { level: "warning" }),
  }));
}
