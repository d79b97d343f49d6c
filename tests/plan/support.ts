import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { loadHtpasswd } from "../../components/features/logins/htpasswd";
import { makePlan } from "../../components/plan";
import { type Diagnostic, type Fault, formatDiagnostic, SettingsError } from "../../components/util/diagnostics";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { REQUIRED } from "../settings";

export type Typed = Record<string, unknown>;

/** The plan for the required settings and these, on a machine that holds `files`. */
export function planOf(typed: Typed = {}, files: Record<string, string> = {}, secretKeys: string[] = []) {
  const read = (path: string) => {
    if (path in files) return files[path];
    throw new Error(`There is no file at ${path}.`);
  };
  return makePlan({ ...REQUIRED, ...typed }, read, secretKeys);
}

/** Undefined if the settings are accepted. Any other error is a crash, and passes on. */
export function refusalOf(...args: Parameters<typeof planOf>): SettingsError | undefined {
  try {
    planOf(...args);
    return undefined;
  } catch (error) {
    if (error instanceof SettingsError) return error;
    throw error;
  }
}

export function faultsOf(...args: Parameters<typeof planOf>): readonly Fault[] {
  return refusalOf(...args)?.faults ?? [];
}

export function poolOf(typed: Typed, name: string) {
  return planOf(typed).capacity.pools.find((pool) => pool.name === name);
}

/** The settings in one of the project's stack files. */
export function settingsIn(file: string): Typed {
  const { config } = parse(readFileSync(join(PROJECT_ROOT, file), "utf8"));
  return Object.fromEntries(Object.entries(config).map(([key, value]) => [key.replace("hpcc-aks:", ""), value]));
}

export function publicRanges(count: number, first = 20): string[] {
  return Array.from({ length: count }, (_, index) => `${first}.${index >> 8}.${index % 256}.0/24`);
}

export function named<T>(values: T[]): Record<string, T> {
  return Object.fromEntries(values.map((value, index) => [`n${index}`, value]));
}

/** The logins that the release is given for ECL Watch. */
export function htpasswdOf({ settings, readText }: ReturnType<typeof planOf>) {
  return loadHtpasswd(settings, readText).value;
}

/** Errors and warnings apart, each as its text. */
export function byLevel(diagnostics: readonly Diagnostic[]) {
  const at = (wanted) => diagnostics.filter(({ level }) => level === wanted).map(formatDiagnostic);
  return { faults: at(undefined), warnings: at("warning") };
}
