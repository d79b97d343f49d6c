import gte from "semver/functions/gte";
import valid from "semver/functions/valid";
import { HPCC_REPOSITORY, NEWEST_HPCC, OLDEST_HPCC } from "../chart/versions";
import { defaulted, optional, type ValuesOf } from "../settings/define";
import type { GeneralSettings } from "../settings/general";
import { scalar, text, yesOrNo } from "../settings/kinds";

const version = scalar(`\`latest\`, or a version from ${OLDEST_HPCC} such as \`${NEWEST_HPCC}\``, (typed) => {
  if (typed.toLowerCase() === "latest") return NEWEST_HPCC;
  const number = valid(/^v?(\d+\.\d+\.\d+)$/i.exec(typed)?.[1]);
  return number !== null && gte(number, OLDEST_HPCC) ? number : undefined;
});

export const HPCC_SETTINGS = {
  hpcc_version: optional(
    version,
    `\`${NEWEST_HPCC}\``,
    "The version of HPCC. `latest` is the newest that this release was tested with.",
    { effect: "restarts pods" },
  ),
  hpcc_chart: defaulted(
    text("a Helm repository's URL, an `oci://` reference or a folder", /^\P{Cc}{1,1024}$/u),
    HPCC_REPOSITORY,
    "Where the chart comes from. A folder's own version is the default `hpcc_version`.",
    { secrecy: "allowed" },
  ),
  debug: defaulted(yesOrNo, false, "Verbose HPCC logs."),
};

export type HpccSettings = GeneralSettings & ValuesOf<typeof HPCC_SETTINGS>;
