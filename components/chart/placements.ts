import type { Roxie } from "../nodes/capacity";
import { choosePoolLabel, type NodePool, poolLabel, ROLE_LABEL, SPOT_TAINT } from "../nodes/pools";
import type { Values } from "./reading";

interface Engines {
  readonly thors: readonly { readonly name: string }[];
  readonly roxies: readonly Roxie[];
}

/** The part of a pod's spec that keeps it on the pools with one `hpcc-role` label. */
export function placementOn(pools: readonly NodePool[], label: string): Values {
  const members = pools.filter((pool) => poolLabel(pool) === label);
  const tolerations = [
    ...new Set(members.flatMap(({ taints = [], spot }) => (spot === true ? [...taints, SPOT_TAINT] : taints))),
  ].map(toleration);
  return members.length === 0
    ? {}
    : { nodeSelector: { [ROLE_LABEL]: label }, ...(tolerations.length > 0 && { tolerations }) };
}

/** Our `placements`. The chart applies `all`, then `target:`, then the pods' names, and each overrides the one before. */
export function placementValues(
  pools: readonly NodePool[] = [],
  { thors, roxies }: Engines = { thors: [], roxies: [] },
): Values {
  const onto = (label: string): Values => placementOn(pools, label);
  const unlessServices = (label: string): Values => (label === "services" ? {} : onto(label));
  const workers: [string[], Values][] = pools.some(({ role, engine }) => role === "thor" && engine !== undefined)
    ? [
        // The workers of all Thors have the same name, so a placement cannot select those of one Thor. Instead, all of
        // a Thor's pods are placed on its pool, and then those that are not workers are placed with the services again.
        ...thors.map(({ name }): [string[], Values] => [
          [`target:${name}`],
          unlessServices(choosePoolLabel("thor", name, pools)),
        ]),
        [
          ["thormanager-", "hthor-job-", ...thors.flatMap(({ name }) => [`${name}-eclagent`, `${name}-thoragent`])],
          onto("services"),
        ],
      ]
    : // This also matches the workers of a Thor that helm_values adds.
      [[["thorworker-"], onto("thor")]];
  const rules: [pods: string[], placement: Values][] = [
    [["all"], onto("services")],
    ...roxies.map((roxie): [string[], Values] => [
      [`target:${roxie.name}`],
      { ...unlessServices(choosePoolLabel("roxie", roxie.name, pools)), ...spreadReplicas(roxie) },
    ]),
    [[SPRAY_SERVICE], onto("spray")],
    ...workers,
  ];
  const placements = rules
    .filter(([, placement]) => Object.keys(placement).length > 0)
    .map(([pods, placement]) => ({ pods, placement }));
  return placements.length > 0 ? { placements } : {};
}

export function roxiePodSelector(name: string): { matchLabels: Record<string, string> } {
  return { matchLabels: { "roxie-cluster": name } };
}

/** Spreads each channel's replicas over nodes where it can, and never leaves a pod pending. The label `run` names the channel. */
function spreadReplicas({ name, replicas }: Roxie): Values {
  const constraint = {
    maxSkew: 1,
    topologyKey: "kubernetes.io/hostname",
    whenUnsatisfiable: "ScheduleAnyway",
    labelSelector: roxiePodSelector(name),
    matchLabelKeys: ["run"],
  };
  return replicas > 1 ? { topologySpreadConstraints: [constraint] } : {};
}

function toleration(taint: string): Values {
  const [key, value, effect] = taint.split(/[=:]/);
  return { key, operator: "Equal", value, effect };
}

export const SPRAY_SERVICE = "spray-service";
