import type { Capacity } from "../capacity";
import { ENGINE_CHECKS } from "../capacity/engine-checks";
import { POOL_CHECKS } from "../capacity/pool-checks";
import { type Topology, topologyOf } from "../capacity/topology";
import { type Chart, locateChart } from "../chart/source";
import { ACCESS_CHECKS } from "../features/access/checks";
import { BACKUP_CHECKS } from "../features/backup/checks";
import { OWN_CERTIFICATE_CHECKS } from "../features/certificates/own-certificate";
import { ECL_CHECKS } from "../features/ecl/checks";
import { chartFaults } from "../features/helm-values/chart-faults";
import { judgeValues } from "../features/helm-values/checks";
import { LANDING_ZONE_CHECKS } from "../features/landing-zones/checks";
import { LDAP_CHECKS, ldapVersionCheck } from "../features/ldap/checks";
import { LOGIN_CHECKS } from "../features/logins/checks";
import { loadHtpasswd, loadQueryHtpasswd } from "../features/logins/htpasswd";
import { type Login, loginOf } from "../features/logins/plan";
import { GENERAL_CHECKS } from "../settings/general-checks";
import { readSettings, whereReadable } from "../settings/read";
import { type Secrets, secretsOf } from "../settings/secrecy";
import { STORAGE_CHECKS } from "../storage/checks";
import { asWarnings, type Fault, formatDiagnostic, isError, SettingsError } from "../util/diagnostics";
import type { ReadText } from "../util/local-inputs";
import { NETWORK_CHECKS, scaleChecks } from "../vnet/checks";
import { capacityFor } from "./feature-pods";
import type { Settings } from "./features";
import { suspiciousValues } from "./suspicious";
import { plannedValues } from "./values";
import { warningsFor } from "./warnings";

/** All that follows from the settings alone, with no word from Azure. */
export interface Plan {
  readonly settings: Settings;
  readonly topology: Topology;
  readonly capacity: Capacity;
  readonly chart: Chart;
  readonly login: Login;
  /** The user's own logins, cleaned. */
  readonly htpasswd?: string;
  readonly queryHtpasswd?: string;
  readonly warnings: readonly string[];
}

const CHECKS = [
  ...GENERAL_CHECKS,
  ...ACCESS_CHECKS,
  ...LOGIN_CHECKS,
  ...LDAP_CHECKS,
  ...OWN_CERTIFICATE_CHECKS,
  ...NETWORK_CHECKS,
  ...ENGINE_CHECKS,
  ...POOL_CHECKS,
  ...STORAGE_CHECKS,
  ...LANDING_ZONE_CHECKS,
  ...ECL_CHECKS,
  ...BACKUP_CHECKS,
];

/** As much of a plan as the valid settings give. */
export interface DraftPlan extends Partial<Omit<Plan, "settings" | "topology" | "login" | "warnings">> {
  /** The result of `work`, or undefined if it reads a setting that is invalid or unknown. */
  readonly fromSettings: <T>(work: (settings: Settings) => T) => T | undefined;
  readonly faults: readonly Fault[];
  /** What is doubtful in helm_values, or would be refused but for helm_values_unchecked. */
  readonly valuesWarnings: readonly string[];
  readonly secrets: Secrets;
  /** Warnings about how the settings were typed. */
  readonly doubts: readonly string[];
}

/** What is wrong with helm_values. */
function valuesFindings(
  settings: Settings,
  capacity: Capacity,
  podFindings: Fault[],
  chart: Chart,
  readText: ReadText,
): Fault[] {
  if (Object.keys(settings.helm_values).length === 0) return [];
  const planned = plannedValues(settings, capacity, chart);
  const all = [...chartFaults(planned, chart, readText), ...judgeValues(planned, settings, podFindings, chart.version)];
  return settings.helm_values_unchecked ? asWarnings(all) : all;
}

/**
 * @param secretKeys Settings whose values no message may show, besides those that are always secret.
 * @param unknownKeys Settings whose values cannot be seen. Only the checks that read one are skipped.
 */
export function draftPlan(
  typed: Readonly<Record<string, unknown>>,
  readText: ReadText,
  secretKeys: readonly string[] = [],
  unknownKeys: readonly string[] = [],
): DraftPlan {
  const { settings, faults: unreadable } = readSettings(typed, unknownKeys);
  const fromSettings: DraftPlan["fromSettings"] = (work) => whereReadable(() => work(settings));
  const htpasswd = whereReadable(() => loadHtpasswd(settings, readText));
  const queries = htpasswd && whereReadable(() => loadQueryHtpasswd(settings, htpasswd.value));
  const chart = whereReadable(() => locateChart(settings, readText));
  const located = chart?.value;
  const { capacity, diagnostics = [] } = fromSettings((all) => capacityFor(all, located)) ?? {};
  const keyed = diagnostics.filter((each): each is Fault => each.key !== undefined);
  const podFindings = keyed.filter(({ key }) => key.startsWith("helm_values"));
  const findings =
    (capacity && located && fromSettings((all) => valuesFindings(all, capacity, podFindings, located, readText))) ?? [];
  const checks = [
    ...CHECKS,
    ...(capacity ? scaleChecks(capacity) : []),
    ...(located ? [ldapVersionCheck(located.version)] : []),
  ];
  const secrets = secretsOf(typed, settings, secretKeys);
  const doubts = [...suspiciousValues(typed, settings, capacity, secrets.keys), ...secrets.warnings];
  const found = [
    ...unreadable,
    ...checks.flatMap((check) => fromSettings(check) ?? []),
    ...keyed.filter((each) => !podFindings.includes(each)),
    ...[htpasswd, queries, chart].flatMap((outcome) => outcome?.faults ?? []),
    ...findings.filter(isError),
  ];
  const shown = (all: readonly Fault[]): Map<string, Fault> =>
    new Map(all.map(secrets.concealFault).map((fault) => [formatDiagnostic(fault), fault]));
  const faults = [...shown(found).values()];
  const valuesWarnings = [
    ...new Set(diagnostics.filter(({ key }) => key === undefined).map(formatDiagnostic)),
    ...shown(findings.filter((each) => !isError(each))).keys(),
  ];
  const files = { htpasswd: htpasswd?.value, queryHtpasswd: queries?.value };
  return { fromSettings, capacity, chart: located, ...files, faults, valuesWarnings, secrets, doubts };
}

/**
 * @param standInKeys Settings whose values only stand in for unknown ones. What concerns those is not judged.
 * @throws SettingsError listing every fault.
 */
export function makePlan(
  typed: Readonly<Record<string, unknown>>,
  readText: ReadText,
  secretKeys: readonly string[] = [],
  standInKeys: readonly string[] = [],
): Plan {
  const draft = draftPlan(typed, readText, secretKeys);
  const { fromSettings, capacity, chart, htpasswd, queryHtpasswd, valuesWarnings, doubts } = draft;
  const { faults } = standInKeys.length > 0 ? draftPlan(typed, readText, secretKeys, standInKeys) : draft;
  const settings = fromSettings((all) => ({ ...all }));
  if (faults.length > 0 || !settings || !capacity || !chart) throw new SettingsError(faults);
  const warnings = [...warningsFor(settings, capacity, chart.version), ...valuesWarnings, ...doubts].filter(
    (warning) => !standInKeys.some((key) => warning.includes(key)),
  );
  const [topology, login] = [topologyOf(settings), loginOf(settings)];
  return { settings, topology, capacity, chart, login, htpasswd, queryHtpasswd, warnings };
}
