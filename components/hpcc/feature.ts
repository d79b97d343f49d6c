import gt from "semver/functions/gt";
import { locateChart } from "../chart/source";
import { NEWEST_HPCC, reloadsCertificates } from "../chart/versions";
import type { Feature } from "../shared/feature";
import { type Diagnostic, warnings } from "../util/diagnostics";
import { HPCC_SETTINGS, type HpccSettings } from "./settings";
import { ALLOW_DOWNGRADE, deployedHpccVersion, guardDowngrade, hpccVersionIn } from "./version";

function versionWarnings(version: string): Diagnostic[] {
  return warnings(
    gt(version, NEWEST_HPCC) && `hpcc_version ${version} is newer than ${NEWEST_HPCC}, the newest tested.`,
    /[13579](\.|$)/.test(version.replace(/^\d+/, "")) &&
      `hpcc_version ${version} may not exist: HPCC's releases have even minor and point numbers.`,
    !reloadsCertificates(version) &&
      `hpcc_version ${version} does not load a renewed certificate, so ECL Watch's expires after 90 days unless its pod is restarted. Use 9.4.14 or later.`,
  );
}

export const hpcc = {
  title: "HPCC",
  settings: HPCC_SETTINGS,
  checks: [(s, readText) => locateChart(s, readText).faults],
  planChecks: [(_, { chart }) => versionWarnings(chart.version)],
  guard(settings, { state, values, chart }) {
    const last = settings.components.includes("hpcc") ? deployedHpccVersion(state) : undefined;
    return guardDowngrade(hpccVersionIn(values.merged, chart.version), last, process.env[ALLOW_DOWNGRADE] === "true");
  },
  releaseArgs: ({ settings, chart }) => ({ namespace: settings.hpcc_namespace, chart, debug: settings.debug }),
} satisfies Feature<HpccSettings>;
