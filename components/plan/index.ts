// From the settings as they were typed to the plan, with no word from Azure.
import { type CapacityOptions, planCapacity } from "../capacity";
import { type Demand, readDemand } from "../capacity/requested-pools";
import type { Topology } from "../capacity/topology";
import { chartAt, locateChart } from "../chart/source";
import { HPCC_REPOSITORY, NEWEST_HPCC } from "../chart/versions";
import { withFixedEspNames } from "../features/helm-values/checks";
import type { Login } from "../hpcc/values/login";
import { hpccVersionIn } from "../hpcc/version";
import type { Sizes } from "../nodes/capacity";
import type { Planned } from "../shared/feature";
import { type Diagnostic, formatDiagnostic, isError, messagesAt, SettingsError } from "../util/diagnostics";
import type { ReadText } from "../util/local-inputs";
import { SHARED_CHECKS, unseenFailuresWarning } from "./checks";
import { FEATURES, type Settings } from "./features";
import { commaWarnings, type Draft, hostBitsWarnings, ifKnown, isSecretSetting, readSettings, settingOf } from "./read";
import { devicesOf, plannedValues } from "./release";
import { type Secrets, secretsOf } from "./secrecy";

export interface Plan extends Planned {
  readonly settings: Settings;
  readonly topology: Topology;
  readonly login: Login;
  readonly warnings: readonly string[];
}

/** As much of a plan as the known settings give. */
export interface DraftPlan extends Draft {
  /** Absent if the pools cannot be sized. */
  readonly planned?: Planned & Pick<Plan, "login">;
  /** With the secrets hidden, and each once. */
  readonly diagnostics: readonly Diagnostic[];
  readonly secrets: Secrets;
}

/** All that decides the pools' sizes, besides helm_values. */
export function sizingInputs(settings: Settings): { demand: Demand } & Pick<CapacityOptions, "extraPods" | "nodePods"> {
  return {
    demand: readDemand(settings),
    extraPods: FEATURES.flatMap(({ pods }) => pods?.(settings) ?? []),
    nodePods: FEATURES.flatMap(({ nodePods }) => nodePods?.(settings) ?? []),
  };
}

function planAndCheck(draft: Draft, readText: ReadText): Pick<DraftPlan, "planned" | "diagnostics"> {
  const { settings } = draft;
  const sizing = ifKnown(draft, sizingInputs);
  if (sizing === undefined) return { diagnostics: [] };
  const located = ifKnown(draft, (known) => locateChart(known, readText))?.value;
  const chart = located ?? chartAt(HPCC_REPOSITORY, NEWEST_HPCC);
  const valuesFor = (sizes: Sizes, from = settings): ReturnType<typeof plannedValues> =>
    plannedValues(from, sizes, chart, readText);
  const { version } = chart;
  const { capacity, diagnostics: sized } = planCapacity(sizing.demand, { ...sizing, version, valuesFor });
  if (capacity === undefined) return { diagnostics: sized };

  const { login, ...values } = valuesFor(capacity.sizes);
  const hpccVersion = hpccVersionIn(values.merged, version).version;
  const planned = { capacity, chart, values, login, readText, hpccVersion };
  const checks = [...FEATURES.flatMap(({ planChecks = [] }) => planChecks), unseenFailuresWarning];
  const found = [...sized, ...checks.flatMap((check) => ifKnown(draft, (known) => check(known, planned)) ?? [])];
  const ofValues = found
    .filter((each) => settingOf(each) === "helm_values")
    .map((each) => ({ ...each, key: withFixedEspNames(each.key ?? "", values.endpoints) }));
  // The values hold no password, so an unknown one does not make them a guess.
  const unknown = new Set([...draft.unknown].filter((key) => !isSecretSetting(key)));
  const isGuess =
    !located || (unknown.size > 0 && !ifKnown({ settings, unknown }, (known) => valuesFor(capacity.sizes, known)));
  const isLenient = settings.helm_values_unchecked || isGuess;
  const judged = ofValues.map((each) => (isLenient && isError(each) ? { ...each, level: "warning" as const } : each));
  return { planned, diagnostics: [...found.filter((each) => settingOf(each) !== "helm_values"), ...judged] };
}

/**
 * @param secretKeys Settings whose values no message may show, besides those that are always secret.
 * @param hiddenKeys Settings whose values cannot be seen. Only the checks that read one are skipped.
 */
export function draftPlan(
  typed: Readonly<Record<string, unknown>>,
  readText: ReadText,
  secretKeys: readonly string[] = [],
  hiddenKeys: readonly string[] = [],
): DraftPlan {
  const { faults, ...draft } = readSettings(typed, hiddenKeys);
  const secrets = secretsOf(typed, draft, secretKeys);
  const { planned, diagnostics } = planAndCheck(draft, readText);
  const checks = [...FEATURES.flatMap(({ checks = [] }) => checks), ...SHARED_CHECKS];
  checks.push((known) => commaWarnings(typed, known));
  for (const [key, value] of Object.entries(typed))
    checks.push((known) => hostBitsWarnings(key, value, known, secrets.keys.includes(key)));
  const found = [
    ...faults,
    ...checks.flatMap((check) => ifKnown(draft, (known) => check(known, readText)) ?? []),
    ...diagnostics.filter((each) => !draft.unknown.has(settingOf(each))),
    ...secrets.warnings,
  ].map(secrets.concealDiagnostic);
  const distinct = new Map(found.map((each) => [formatDiagnostic(each), each]));
  return { ...draft, planned, secrets, diagnostics: [...distinct.values()] };
}

/** @throws SettingsError listing every error. */
export function finishPlan({ settings, planned, diagnostics }: DraftPlan): Plan {
  const errors = diagnostics.filter(isError);
  if (errors.length > 0 || planned === undefined) throw new SettingsError(errors);
  const { thors, roxies, services } = readDemand(settings);
  const topology = { thors, roxies, services, devices: devicesOf(settings) };
  return { ...planned, settings, topology, warnings: messagesAt("warning", diagnostics) };
}

export function makePlan(...args: Parameters<typeof draftPlan>): Plan {
  return finishPlan(draftPlan(...args));
}
