import { type Capacity, planCapacity } from "./capacity";
import { ACCESS_CHECKS } from "./checks/access";
import { GENERAL_CHECKS } from "./checks/general";
import { NETWORK_CHECKS, scaleChecks } from "./checks/network";
import { POOL_CHECKS } from "./checks/pools";
import { STORAGE_CHECKS } from "./checks/storage";
import { describeFault, type Fault, SettingsError } from "./faults";
import { type Chart, loadHtpasswd, locateChart, type ReadText } from "./local-inputs";
import { isSecretSetting, readSettings, whereReadable } from "./settings/read";
import type { Settings } from "./settings/schema";
import { warningsFor } from "./warnings";

/** All that follows from the settings alone, with no word from Azure. */
export interface Plan {
  readonly settings: Settings;
  readonly capacity: Capacity;
  readonly chart: Chart;
  /** The user's own logins, cleaned. */
  readonly htpasswd?: string;
  readonly warnings: readonly string[];
}

const CHECKS = [...GENERAL_CHECKS, ...ACCESS_CHECKS, ...NETWORK_CHECKS, ...POOL_CHECKS, ...STORAGE_CHECKS];

/**
 * @param secretKeys Settings whose values no message may show, besides those that are always secret.
 * @throws SettingsError listing every fault.
 */
export function makePlan(
  typed: Readonly<Record<string, unknown>>,
  readText: ReadText,
  secretKeys: readonly string[] = [],
): Plan {
  const { settings, faults: unreadable } = readSettings(typed);
  const htpasswd = whereReadable(() => loadHtpasswd(settings, readText));
  const chart = whereReadable(() => locateChart(settings, readText));
  const sizing = whereReadable(() => planCapacity(settings, chart?.value?.version));
  const capacity = sizing?.capacity;
  const checks = [...CHECKS, ...(capacity ? scaleChecks(capacity) : [])];
  const faults = [
    ...unreadable,
    ...checks.flatMap((check) => whereReadable(() => check(settings)) ?? []),
    ...[sizing, htpasswd, chart].flatMap((outcome) => outcome?.faults ?? []),
  ];
  if (faults.length > 0 || capacity === undefined || chart?.value === undefined) {
    const shown = faults.map((fault) => withoutSecret(fault, secretKeys));
    throw new SettingsError([...new Map(shown.map((fault) => [describeFault(fault), fault])).values()]);
  }
  const warnings = warningsFor(settings, capacity, chart.value.version);
  return { settings, capacity, chart: chart.value, htpasswd: htpasswd?.value, warnings };
}

function withoutSecret(fault: Fault, secretKeys: readonly string[]): Fault {
  const [setting = ""] = fault.key.split(".");
  if (!isSecretSetting(setting) && !secretKeys.includes(setting)) return fault;
  // A remedy may repeat the value, as in a command to run. One of a few letters would match the remedy's own words.
  const { key, value, message } = fault;
  return {
    key,
    message: typeof value === "string" && value.length > 4 ? message.replaceAll(value, "[secret]") : message,
  };
}
