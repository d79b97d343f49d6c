// The chart's values from the settings alone, before anything exists.
import type { Capacity, Sizes } from "../capacity";
import { usdPerCoreHour } from "../capacity/cost";
import { devicesOf, hasQueryService } from "../capacity/topology";
import { endpointDomain, privateAnnotations, privateIp, publicAnnotations, publicStems } from "../chart/addresses";
import {
  ABSENT_ISSUER,
  type EndpointKind,
  endpointNames,
  internalAddress,
  nodeSubnetOf,
  tlsIssuer,
  usesInternalLoadBalancer,
} from "../chart/endpoints";
import type { Values } from "../chart/reading";
import { chartFeatures } from "../chart/versions";
import { hpccAllowList, needsDeployerAddress } from "../features/access/allow-lists";
import { loginOf } from "../features/logins/plan";
import { helmValues } from "../hpcc/values";
import type { ChartOptions, Endpoint, ValuesSpec } from "../hpcc/values/spec";
import { whereReadable } from "../settings/read";
import type { Settings } from "./features";

/** They stand for what only a deployment knows. The addresses are from the ranges kept for documentation. */
export const PLACEHOLDERS = {
  suffix: "xxxxxx",
  nodeResourceGroup: "node-resource-group",
  deployerAddress: "192.0.2.1",
  existingSubnet: "192.0.2.0/24",
} as const;

export interface PlannedValues {
  /** What Helm would get with no helm_values. */
  readonly ours: Values;
  /** helm_values, as read. */
  readonly theirs: Values;
  /** What Helm gets. It lays these over the chart's own values.yaml. */
  readonly merged: Values;
  /** The names that our two services have in `esp`, and their addresses. */
  readonly endpoints: ValuesSpec<string>["endpoints"];
}

/** The release's arguments that follow from the settings and go straight into the values. */
export function chartOptions(settings: Settings, sizes: Sizes, deployerAddress?: string): ChartOptions {
  return {
    allowedRanges: hpccAllowList(settings, deployerAddress),
    ...sizes,
    codeSecurity: settings.enable_code_security,
    signingKeys: settings.code_signing_public_keys,
    debug: settings.debug,
    usdPerCoreHour: usdPerCoreHour(sizes, settings.aks_azure_region),
    metrics: settings.aks_logging_monitoring_enabled,
    values: settings.helm_values,
  };
}

export function plannedValues(
  settings: Settings,
  { sizes }: Pick<Capacity, "sizes">,
  { version }: { version: string },
): PlannedValues {
  const { hpcc_image: image, hpcc_image_username: username, aks_dns_zone_name: zone } = settings;
  const options = chartOptions(
    settings,
    sizes,
    needsDeployerAddress(settings) ? PLACEHOLDERS.deployerAddress : undefined,
  );
  const endpoints = {
    eclwatch: plannedEndpoint(settings, "eclwatch"),
    ...(hasQueryService(settings) && { queries: plannedEndpoint(settings, "queries") }),
  };
  const searchesLogs = settings.aks_logging_monitoring_enabled && chartFeatures(version).logSearch;
  const own = settings.tls_certificate !== undefined;
  const spec: ValuesSpec<string> = {
    ...options,
    // An empty allow-list is reported as a fault of its own setting.
    ...(options.allowedRanges.length === 0 && { allowedRanges: [`${PLACEHOLDERS.deployerAddress}/32`] }),
    version,
    devices: devicesOf(settings),
    endpoints,
    login: loginOf(settings),
    tls: {
      issuer: own ? ABSENT_ISSUER : tlsIssuer(settings),
      domain: endpointDomain(zone, settings.aks_azure_region, usesInternalLoadBalancer(settings)),
      internal: settings.enable_internal_tls,
      own,
    },
    image: image && { ...image, credentials: username },
    // It is usually encrypted, and the checks of helm_values should not be skipped for that.
    eclSecrets: whereReadable(() => settings.ecl_secrets),
    git: settings.ecl_git_username === undefined ? undefined : { username: settings.ecl_git_username },
    logSearch: searchesLogs ? { credentialsVersion: settings.credentials_version } : undefined,
  };
  return {
    ours: helmValues({ ...spec, values: {} }),
    theirs: settings.helm_values,
    merged: helmValues(spec),
    endpoints,
  };
}

function plannedEndpoint(settings: Settings, kind: EndpointKind): Endpoint<string> {
  const record = endpointNames(settings.a_record_name)[kind];
  if (usesInternalLoadBalancer(settings)) {
    const subnet =
      settings.cluster_subnet_id === undefined ? nodeSubnetOf(settings.vnet_cidr) : PLACEHOLDERS.existingSubnet;
    return { name: record, annotations: privateAnnotations(privateIp(kind, internalAddress(settings, subnet))) };
  }
  const { address, label } = publicStems(kind, settings.a_record_name);
  return {
    name: settings.aks_dns_zone_name === undefined ? label + PLACEHOLDERS.suffix : record,
    annotations: publicAnnotations(address + PLACEHOLDERS.suffix, PLACEHOLDERS.nodeResourceGroup),
  };
}
