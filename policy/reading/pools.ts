import type { Resource } from "./resource";
import { listOf, mapOf, textOf } from "./values";

export interface Pool {
  readonly name: string;
  readonly isSystem: boolean;
  readonly props: Readonly<Record<string, unknown>>;
  /** NaN if not stated. */
  readonly fewestNodes: number;
  readonly mostNodes: number;
}

/** The pools written inside a cluster, or the one that a pool resource is. */
export function poolsIn(resource: Resource): Pool[] {
  if (resource.kind === "AgentPool") return [pool(resource.props, resource.name)];
  if (resource.kind !== "ManagedCluster") return [];
  return listOf(resource.props.agentPoolProfiles).map((profile) => pool(mapOf(profile), resource.name));
}

function pool(props: Pool["props"], resourceName: string): Pool {
  const nodes = (bound: string): number => {
    const count = props[props.enableAutoScaling === true ? bound : "count"];
    return typeof count === "number" ? count : NaN;
  };
  return {
    name: textOf(props.agentPoolName) || textOf(props.name) || resourceName,
    isSystem: props.mode === "System",
    props,
    fewestNodes: nodes("minCount"),
    mostNodes: nodes("maxCount"),
  };
}
