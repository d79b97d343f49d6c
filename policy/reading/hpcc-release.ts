// HPCC's Helm release, with its values as the chart's templates will see them.
import { isMap } from "../../components/util/maps";
import { INTERNAL } from "./load-balancer";
import type { Resource } from "./resource";
import { textOf } from "./values";

export const HELM_RELEASE = "kubernetes:helm.sh/v3:Release";

const local = { visibility: "local" };

/** The part of the chart's own values that decides what is exposed. */
const CHART_DEFAULTS = {
  global: {
    visibilities: {
      cluster: { type: "ClusterIP" },
      local: { type: "LoadBalancer", annotations: { [INTERNAL]: "true" } },
      global: { type: "LoadBalancer" },
    },
  },
  esp: [
    ...["eclwatch", "eclqueries", "esdl-sandbox", "sql2ecl", "dfs"].map((name) => ({ name, service: local })),
    { name: "eclservices", service: { visibility: "cluster" } },
  ],
  roxie: [{ services: [{ name: "roxie", servicePort: 9876, ...local }] }],
  dafilesrv: [{ name: "spray-service", service: { visibility: "cluster" } }],
  dali: [{ name: "mydali" }],
};

export function isHpccRelease(resource: Resource): boolean {
  if (resource.kind !== HELM_RELEASE) return false;
  const { name, chart } = resource.props;
  return name === "hpcc" || /(^|\/)hpcc(-\d[^/]*\.tgz|\/)?$/.test(textOf(chart));
}

export function chartValues({ props }: Resource): unknown {
  return overDefaults(CHART_DEFAULTS, props.values ?? {});
}

function overDefaults(defaults: unknown, given: unknown): unknown {
  // Helm lets null delete a default, but some versions of the provider drop nulls. Assume whichever exposes more.
  if (given === undefined || (given === null && Array.isArray(defaults))) return defaults;
  if (!isMap(defaults) || !isMap(given)) return given;
  const keys = Object.keys({ ...defaults, ...given });
  return Object.fromEntries(keys.map((key) => [key, overDefaults(defaults[key], given[key])]));
}
