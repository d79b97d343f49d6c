import gte from "semver/functions/gte";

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

export const CERT_MANAGER = { chart: "oci://quay.io/jetstack/charts/cert-manager", version: "v1.21.1" } as const;

export function kubernetesMinor(version: string): string {
  return version.split(".").slice(0, 2).join(".");
}

export interface ChartFeatures {
  /** `topoResources` and `timedChildResources`, which older schemas reject. */
  readonly helperResources: boolean;
  readonly writeSyncMargin: boolean;
  /** Log search over the ContainerLogV2 table. */
  readonly logSearch: boolean;
}

/** What a chart's schema accepts. Each bound is the first release that has the key. */
export function chartFeatures(version: string): ChartFeatures {
  return {
    helperResources: gte(version, version.startsWith("9.4.") ? "9.4.56" : "9.6.8"),
    writeSyncMargin: gte(version, "9.8.44"),
    logSearch: gte(version, "9.8.0"),
  };
}
