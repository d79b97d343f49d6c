// Which HPCC runs on the data, and the guard against a downgrade. HPCC promises nothing about a store that a later
// minor version has written, and an older Roxie refuses queries that were compiled for a later interface.
import coerce from "semver/functions/coerce";
import lt from "semver/functions/lt";
import major from "semver/functions/major";
import { z } from "zod";
import { at, text } from "../chart/reading";
import { minorVersion, NEWEST_HPCC } from "../chart/versions";
import { deployedRelease } from "../state/deployed-release";
import { NO_OUTPUTS, type StackState } from "../state/stack-state";
import type { Diagnostic } from "../util/diagnostics";

export const ALLOW_DOWNGRADE = "HPCC_AKS_ALLOW_DOWNGRADE";

export interface HpccVersion {
  readonly version: string;
  /** The setting that decides it. */
  readonly key: string;
}

/** The first major version that HPCC published images of. */
const FIRST_IN_CONTAINERS = 7;

export function imageTag(values: unknown): string {
  return text(at(values, "global", "image", "version"));
}

/** The setting that gives the image's tag, given what helm_values holds. */
export function imageTagKey(helmValues: unknown): string {
  return imageTag(helmValues) === "" ? "hpcc_image" : "helm_values.global.image.version";
}

/** The image's tag, if it reads as a version of HPCC and not as a company's own number. Otherwise the chart's version. */
export function hpccVersionIn(values: unknown, chartVersion: string, helmValues?: unknown): HpccVersion {
  const [, tag] = /^v?(\d+\.\d+\.\d+)/.exec(imageTag(values)) ?? [];
  const read = coerce(tag);
  return read && read.major >= FIRST_IN_CONTAINERS && read.major <= major(NEWEST_HPCC) + 1
    ? { version: read.version, key: imageTagKey(helmValues) }
    : { version: chartVersion, key: "hpcc_version" };
}

/** The HPCC that was last deployed on the data, even if its release is gone. */
export function deployedHpccVersion(state: StackState): string | undefined {
  const release = deployedRelease(state);
  if (release) return hpccVersionIn(release.values, release.version).version;
  if (state.find("ExternalStorage", "storage", NO_OUTPUTS).length === 0) return undefined;
  // Stack outputs survive a partial destroy, so this still holds the last HPCC version.
  const shape = z.object({ deployment: z.object({ data_hpcc_version: z.string() }) });
  return state.find("pulumi:Stack", ".*", shape)[0]?.deployment.data_hpcc_version;
}

/** @param last The version that last ran on the data, if any is known to have. */
export function guardDowngrade(wanted: HpccVersion, last: string | undefined, allowed: boolean): Diagnostic[] {
  const { version, key } = wanted;
  if (last === undefined || !lt(`${minorVersion(version)}.0`, `${minorVersion(last)}.0`)) return [];
  const risk = `HPCC ${version} is a downgrade from ${last}, which was deployed on this data, and an earlier minor version may not read what that wrote.`;
  const restore = "run `hpcc-aks restore` to bring back the data from before the upgrade";
  if (allowed) return [{ level: "warning", key, message: `${risk} After this update, ${restore}.` }];
  const way = `To go back, run \`pulumi up\` once with the environment variable ${ALLOW_DOWNGRADE}=true, then ${restore}.`;
  return [{ key, message: `${risk} Stay on ${minorVersion(last)} or later. ${way}` }];
}
