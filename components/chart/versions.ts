import gte from "semver/functions/gte";
import satisfies from "semver/functions/satisfies";

export const OLDEST_HPCC = "9.4.4";
/** The newest chart that the tests render and install. `latest` means this one. */
export const NEWEST_HPCC = "10.6.12";
export const HPCC_REPOSITORY = "https://hpcc-systems.github.io/helm-chart";

export const DEFAULT_KUBERNETES = "1.36";
/** The last month of AKS standard support, from Microsoft's release calendar of August 2026. */
export const KUBERNETES_SUPPORT: Readonly<Record<string, string>> = {
  "1.35": "2027-03",
  "1.36": "2027-06",
  "1.37": "2027-10",
};

export function minorVersion(version: string): string {
  return version.split(".").slice(0, 2).join(".");
}

export interface ChartFeatures {
  /** `stubResources`, `topoResources` and `timedChildResources`, which older schemas reject. */
  readonly helperResources: boolean;
  readonly writeSyncMargin: boolean;
  /** `blockedRandomIOKB`. */
  readonly randomBlockSize: boolean;
  /** A component's own `schedulingTimeoutSecs`. The global key came with it, but at first reached no component. */
  readonly schedulingTimeout: boolean;
  /** Log search over the ContainerLogV2 table. */
  readonly logSearch: boolean;
}

/** HPCC keeps several lines at once, so a change has a first release in each. Later lines have it from their start. */
function since(version: string, ...firstReleases: string[]): boolean {
  const ranges = firstReleases.map((first, index) => `${index === firstReleases.length - 1 ? ">=" : "~"}${first}`);
  return satisfies(version, ranges.join(" || "), { includePrerelease: true });
}

/** What a chart's schema accepts. Each bound is the first release that has the key. */
export function chartFeatures(version: string): ChartFeatures {
  return {
    helperResources: since(version, "9.4.56", "9.6.8"),
    writeSyncMargin: gte(version, "9.8.44"),
    randomBlockSize: since(version, "9.4.62", "9.6.14"),
    schedulingTimeout: since(version, "9.12.42", "9.14.24"),
    logSearch: gte(version, "9.8.0"),
  };
}

/**
 * Whether Thor's ECL agent must run every job's workflow in its own pod. A pod for each job is better, since each
 * workflow counts on all of its container's memory. But older charts write that pod's template as broken YAML, and
 * no chart issues the internal certificates that the template mounts.
 */
export function sharesEclAgent(version: string, internalCertificates: boolean): boolean {
  return internalCertificates || !since(version, "9.4.84", "9.6.36", "9.8.10");
}

/** Older releases miss the condition with which Kubernetes 1.31 and later first mark a failed Job (HPCC-35130). */
export function seesFailedJobs(hpccVersion: string, kubernetesVersion: string): boolean {
  return since(hpccVersion, "9.12.44", "9.14.26") || !gte(`${minorVersion(kubernetesVersion)}.0`, "1.31.0");
}

/** Whether Dali is a rolling Deployment, and not yet a StatefulSet. */
export function rollsDali(version: string): boolean {
  return !since(version, "9.4.66", "9.6.18");
}

export function reloadsCertificates(hpccVersion: string): boolean {
  return gte(hpccVersion, "9.4.14");
}

/** Whether the chart gives pods the image's tag in the variable `baseImageVersion`, which it does not quote. */
export function putsTagInVariable(version: string): boolean {
  return gte(version, "9.10.0");
}
