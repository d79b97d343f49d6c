import type { Roxie } from "../nodes/engines";
import { homeOf, type NodePool, placeOf, ROLE_LABEL, SPOT_TAINT } from "../nodes/pools";
import type { Values } from "./reading";

interface Engines {
  readonly thors: readonly { readonly name: string }[];
  readonly roxies: readonly Roxie[];
}

/** The part of a pod's spec that keeps it to the pools of one place. */
export function placementOn(pools: readonly NodePool[], place: string): Values {
  const members = pools.filter((pool) => placeOf(pool) === place);
  const tolerations = [
    ...new Set(members.flatMap(({ taints = [], spot }) => (spot === true ? [...taints, SPOT_TAINT] : taints))),
  ].map(toleration);
  return members.length === 0
    ? {}
    : { nodeSelector: { [ROLE_LABEL]: place }, ...(tolerations.length > 0 && { tolerations }) };
}

/** The chart applies `all`, then `target:`, then the pods' names, each over the one before. */
export function placementValues(
  pools: readonly NodePool[] = [],
  { thors, roxies }: Engines = { thors: [], roxies: [] },
): Values {
  const onto = (place: string): Values => placementOn(pools, place);
  const unlessServices = (place: string): Values => (place === "services" ? {} : onto(place));
  const workers: [string[], Values][] = pools.some(({ role, engine }) => role === "thor" && engine !== undefined)
    ? [
        // Every Thor's workers have one name. So each Thor is moved whole, and all but its workers are moved back.
        ...thors.map(({ name }): [string[], Values] => [
          [`target:${name}`],
          unlessServices(homeOf("thor", name, pools)),
        ]),
        [
          ["thormanager-", "hthor-job-", ...thors.flatMap(({ name }) => [`${name}-eclagent`, `${name}-thoragent`])],
          onto("services"),
        ],
      ]
    : // This also takes the workers of a Thor that helm_values adds.
      [[["thorworker-"], onto("thor")]];
  const rules: [pods: string[], placement: Values][] = [
    [["all"], onto("services")],
    ...roxies.map((roxie): [string[], Values] => [
      [`target:${roxie.name}`],
      { ...unlessServices(homeOf("roxie", roxie.name, pools)), ...spread(roxie) },
    ]),
    [[SPRAY_SERVICE], onto("spray")],
    ...workers,
  ];
  const placements = rules
    .filter(([, placement]) => Object.keys(placement).length > 0)
    .map(([pods, placement]) => ({ pods, placement }));
  return placements.length > 0 ? { placements } : {};
}

export function podsOfRoxie(name: string): { matchLabels: Record<string, string> } {
  return { matchLabels: { "roxie-cluster": name } };
}

/** A preference, so that it never leaves a pod without a node. `run` tells the channels apart. */
function spread({ name, replicas }: Roxie): Values {
  const constraint = {
    maxSkew: 1,
    topologyKey: "kubernetes.io/hostname",
    whenUnsatisfiable: "ScheduleAnyway",
    labelSelector: podsOfRoxie(name),
    matchLabelKeys: ["run"],
  };
  return replicas > 1 ? { topologySpreadConstraints: [constraint] } : {};
}

function toleration(taint: string): Values {
  const [key, value, effect] = taint.split(/[=:]/);
  return { key, operator: "Equal", value, effect };
}

export const SPRAY_SERVICE = "spray-service";
