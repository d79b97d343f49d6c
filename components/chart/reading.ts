// Reads values as the chart's templates do. They come from the user, so any part may have any shape.
import { isMap } from "../util/maps";
import { AZURE_ANNOTATION } from "./addresses";

/** Helm values, or a map inside them. */
export type Values = Record<string, unknown>;

export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((part, key) => (isMap(part) && Object.hasOwn(part, key) ? part[key] : undefined), value);
}

export function mapAt(value: unknown, ...path: string[]): Values {
  const found = at(value, ...path);
  return isMap(found) ? found : {};
}

export function listAt(value: unknown, ...path: string[]): unknown[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}

export function text(value: unknown): string {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? String(value) : "";
}

/** The templates' `default`, for which 0 is as good as absent. */
export function countOr(value: unknown, fallback: number): number {
  const count = Math.floor(Number(text(value)));
  return count > 0 && Number.isFinite(count) ? count : fallback;
}

export interface Entry {
  readonly name: string;
  /** Where `helm_values` edits it. */
  readonly path: string;
  readonly values: Values;
}

function entry(parent: string, name: string, values: Values): Entry[] {
  return values.disabled === true ? [] : [{ name, path: `${parent}.${name}`, values }];
}

export function rootOf(values: Values): Entry {
  return { name: "", path: "helm_values", values };
}

/** The entries of a list that are not disabled. */
export function entries({ path, values }: Entry, ...keys: string[]): Entry[] {
  return listAt(values, ...keys)
    .filter(isMap)
    .flatMap((each) => entry([path, ...keys].join("."), text(each.name), each));
}

/** Sasha's services, which the chart keeps in a map. */
export function sashaServices({ path, values }: Entry, key: string): Entry[] {
  if (at(values, key, "disabled") === true) return [];
  return Object.entries(mapAt(values, key)).flatMap(([name, each]) =>
    isMap(each) ? entry(`${path}.${key}`, name, each) : [],
  );
}

const INTERNAL_LOAD_BALANCER = `${AZURE_ANNOTATION}load-balancer-internal`;

const ARCHIVER = { service: { servicePort: 8877 } };
const authority = (name: string): Values => ({ spec: { ca: { secretName: authoritySecret(name) } } });

/** What the checks need of the chart's own values.yaml. Its lists are all replaced by ours. */
export const CHART_DEFAULTS: Values = {
  global: {
    visibilities: {
      cluster: { type: "ClusterIP" },
      local: { type: "LoadBalancer", ingress: [{}], annotations: { [INTERNAL_LOAD_BALANCER]: "true" } },
      global: { type: "LoadBalancer", ingress: [{}] },
    },
  },
  sasha: {
    "wu-archiver": ARCHIVER,
    "dfuwu-archiver": ARCHIVER,
    "dfurecovery-archiver": {},
    "file-expiry": {},
    "thor-qmon": {},
    "debugplane-housekeeping": {},
    xref: {},
    "global-message-housekeeping": {},
  },
  certificates: {
    issuers: {
      local: authority("local"),
      signing: authority("signing"),
      remote: { ...authority("remote"), enabled: false },
      vaultclient: { ...authority("vaultclient"), enabled: false },
    },
  },
};

/** Helm puts the chart's defaults below the values that it is given, where a null removes one. */
export function overChartDefaults(values: Values, defaults = CHART_DEFAULTS): Values {
  const given = Object.entries(values).map(([key, value]): [string, unknown] => [
    key,
    isMap(value) ? overChartDefaults(value, mapAt(defaults, key)) : value,
  ]);
  return Object.fromEntries(
    Object.entries({ ...defaults, ...Object.fromEntries(given) }).filter(([, value]) => value !== null),
  );
}

/** The chart's issuers for traffic inside the cluster, and the Secret in which each expects its authority. */
export const INTERNAL_AUTHORITIES = ["local", "remote", "signing"] as const;

export function authoritySecret(authority: string): string {
  return `hpcc-${authority}-issuer-key-pair`;
}
