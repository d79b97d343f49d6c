// Which HPCC runs on the data, and the guard against a downgrade. HPCC promises nothing about a store that a later
// minor version has written, and an older Roxie refuses queries that were compiled for a later interface.
import coerce from "semver/functions/coerce";
import lt from "semver/functions/lt";
import major from "semver/functions/major";
import { z } from "zod";
import { formatDiagnostic, type Fault } from "../util/diagnostics";
import { NEWEST_HPCC, OLDEST_HPCC } from "./versions";

export const ALLOW_DOWNGRADE = "HPCC_AKS_ALLOW_DOWNGRADE";

export interface HpccVersion {
  readonly version: string;
  /** The setting that decides it. */
  readonly key: "hpcc_version" | "hpcc_image";
}

const imageTag = z.object({ global: z.object({ image: z.object({ version: z.string() }) }) });

/** The image's tag, if it reads as a version of HPCC and not as a company's own number. Otherwise the chart's version. */
export function hpccVersionIn(values: unknown, chartVersion: string): HpccVersion {
  const [, tag] = /^v?(\d+\.\d+\.\d+)/.exec(imageTag.safeParse(values).data?.global.image.version ?? "") ?? [];
  const read = coerce(tag);
  return read && read.major >= major(OLDEST_HPCC) && read.major <= major(NEWEST_HPCC) + 1
    ? { version: read.version, key: "hpcc_image" }
    : { version: chartVersion, key: "hpcc_version" };
}

const minorOf = (version: string): string => version.split(".").slice(0, 2).join(".");

/** @param last The version that last ran on the data, if any is known to have. */
export function guardDowngrade(
  { version, key }: HpccVersion,
  last: string | undefined,
  allowed: boolean,
): { faults: Fault[]; warnings: string[] } {
  if (last === undefined || !lt(`${minorOf(version)}.0`, `${minorOf(last)}.0`)) return { faults: [], warnings: [] };
  const risk = `HPCC ${version} is a downgrade from ${last}, which was deployed on this data, and an earlier minor version may not read what that wrote.`;
  const restore = "`hpcc-aks restore` a backup from before the upgrade";
  if (allowed)
    return { faults: [], warnings: [formatDiagnostic({ key, message: `${risk} After this update, ${restore}.` })] };
  const way = `To go back, run \`pulumi up\` once with the environment variable ${ALLOW_DOWNGRADE}=true, then ${restore}.`;
  return { faults: [{ key, message: `${risk} Stay on ${minorOf(last)} or later. ${way}` }], warnings: [] };
}
