// Reads values as the chart's templates do. They come from the user, so any part may have any shape.
import { isMap } from "../util/values";
import { AZURE_ANNOTATION } from "./endpoints";

/** Helm values, or a map inside them. */
export type Values = Record<string, unknown>;

/** Marks a value that a preview does not know yet. Only the policy pack reads values that hold it. */
export const UNKNOWN = Symbol("unknown until the update");

/** The value at a path: undefined if it is absent, and UNKNOWN if it or anything above it is unknown. */
export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((part, key) => {
    if (part === UNKNOWN) return UNKNOWN;
    return isMap(part) && Object.hasOwn(part, key) ? part[key] : undefined;
  }, value);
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

/** A positive whole number, or else the fallback. Like the templates' `default`, it treats 0 as absent. */
export function countOr(value: unknown, fallback: number): number {
  const count = Math.floor(Number(text(value)));
  return count > 0 && Number.isFinite(count) ? count : fallback;
}

/** A named part of the values, such as one ESP. */
export interface Entry {
  readonly name: string;
  /** Where `helm_values` edits it. */
  readonly path: string;
  readonly values: Values;
}

/** An entry that is unknown as a whole could be any application, with any Services. */
const UNKNOWN_ENTRY: Values = { application: UNKNOWN, service: UNKNOWN, services: UNKNOWN };

function enabledEntry(parent: string, name: string, given: unknown): Entry[] {
  const values = given === UNKNOWN ? UNKNOWN_ENTRY : given;
  return isMap(values) && values.disabled !== true ? [{ name, path: `${parent}.${name}`, values }] : [];
}

/** The items of a list. A list that is unknown as a whole counts as one unknown item. */
export function itemsAt(value: unknown, ...path: string[]): unknown[] {
  return at(value, ...path) === UNKNOWN ? [UNKNOWN] : listAt(value, ...path);
}

/** The values as the chart's templates see them, which is merged over the chart's defaults. */
export function rootEntry(values: Values): Entry {
  return { name: "", path: "helm_values", values: overDefaults(values) };
}

/** The entries of a list that are not disabled. */
export function entries({ path, values }: Entry, ...keys: string[]): Entry[] {
  return itemsAt(values, ...keys).flatMap((each) =>
    enabledEntry([path, ...keys].join("."), text(at(each, "name")), each),
  );
}

/** Sasha's services, which the chart keeps in a map. */
export function sashaServices({ path, values }: Entry, key: string): Entry[] {
  if (at(values, key, "disabled") === true) return [];
  const services = at(values, key) === UNKNOWN ? { services: UNKNOWN } : mapAt(values, key);
  return Object.entries(services).flatMap(([name, each]) => enabledEntry(`${path}.${key}`, name, each));
}

export const INTERNAL_LOAD_BALANCER = `${AZURE_ANNOTATION}load-balancer-internal`;

const ARCHIVER = { service: { servicePort: 8877 } };
const authority = (name: string): Values => ({ spec: { ca: { secretName: authoritySecret(name) } } });

const exposed = (name: string, servicePort: number, visibility = "local"): Values => ({
  name,
  service: { servicePort, visibility },
});

/**
 * The parts of the chart's own values.yaml that the checks and the policy pack need. Our values replace all of its
 * lists, but the policy pack also sees releases that other programs make.
 */
const CHART_DEFAULTS: Values = {
  global: {
    visibilities: {
      cluster: { type: "ClusterIP" },
      local: { type: "LoadBalancer", ingress: [{}], annotations: { [INTERNAL_LOAD_BALANCER]: "true" } },
      global: { type: "LoadBalancer", ingress: [{}] },
    },
  },
  esp: [
    exposed("eclwatch", 8010),
    exposed("eclservices", 8010, "cluster"),
    exposed("eclqueries", 8002),
    exposed("esdl-sandbox", 8899),
    exposed("sql2ecl", 8510),
    exposed("dfs", 8520),
  ],
  roxie: [{ name: "roxie", services: [{ name: "roxie", servicePort: 9876, visibility: "local" }] }],
  dafilesrv: [exposed("spray-service", 7300, "cluster")],
  dali: [{ name: "mydali" }],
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

/**
 * Merges values over a chart's defaults, as Helm's pkg/chartutil/coalesce.go does: a null removes a default, and stays
 * where there is none.
 */
export function overDefaults(values: Values, defaults = CHART_DEFAULTS): Values {
  const merged = Object.entries({ ...defaults, ...values }).flatMap(([key, value]): [string, unknown][] => {
    const below = at(defaults, key);
    // JSON drops what is undefined on the way to Helm.
    if (value === undefined) return below === undefined ? [] : [[key, below]];
    if (below === undefined || !Object.hasOwn(values, key)) return [[key, value]];
    return value === null ? [] : [[key, isMap(below) && isMap(value) ? overDefaults(value, below) : value]];
  });
  return Object.fromEntries(merged);
}

/** The chart's issuers for traffic inside the cluster, and the Secret in which each expects its authority. */
export const INTERNAL_AUTHORITIES = ["local", "remote", "signing"] as const;

export function authoritySecret(authority: string): string {
  return `hpcc-${authority}-issuer-key-pair`;
}
