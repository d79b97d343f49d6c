import { at, listAt, mapAt } from "../../components/chart/reading";
import { ROLE_LABEL } from "../../components/nodes/pools";
import { CLUSTER, POOL } from "./kinds";
import type { Resource } from "./resource";
import { asText } from "./values";

export interface Pool {
  /** For the program's own pools, the name in node_pools. */
  readonly name: string;
  readonly role: string | undefined;
  readonly isSystem: boolean;
  readonly props: Readonly<Record<string, unknown>>;
  /** NaN if not stated. */
  readonly fewestNodes: number;
  readonly mostNodes: number;
}

/** A cluster's inline pools, or the single pool of an AgentPool resource. */
export function readPools(resource: Resource): Pool[] {
  if (resource.kind === POOL) return [pool(resource.props, resource.name)];
  if (resource.kind !== CLUSTER) return [];
  const inline = listAt(resource.props.agentPoolProfiles).map((profile) => pool(mapAt(profile), resource.name));
  // A refresh copies AksCluster's user pools, which have a role, into the cluster. They are checked as resources of their own.
  return inline.filter(({ isSystem, role }) => isSystem || role === undefined);
}

function pool(props: Pool["props"], resourceName: string): Pool {
  const nodes = (bound: string): number => {
    const count = props[props.enableAutoScaling === true ? bound : "count"];
    return typeof count === "number" ? count : NaN;
  };
  const inAzure = asText(props.agentPoolName) || asText(props.name) || resourceName;
  return {
    // Messages omit the hash that AksCluster adds to the name: copied into node_pools, it would create a new pool.
    name: resourceName.endsWith(`-pool-${inAzure}`) ? inAzure.replace(/[0-9a-f]{4}$/, "") : inAzure,
    role: asText(at(props.nodeLabels, ROLE_LABEL)) || undefined,
    isSystem: props.mode === "System",
    props,
    fewestNodes: nodes("minCount"),
    mostNodes: nodes("maxCount"),
  };
}
