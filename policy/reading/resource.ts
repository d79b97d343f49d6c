import type { PolicyResource } from "@pulumi/policy";
import { mapOf, plainCopy } from "./values";

export interface Resource {
  /** The last part of an azure-native type, such as `ManagedCluster`. Any other type is given whole. */
  readonly kind: string;
  readonly name: string;
  readonly props: Readonly<Record<string, unknown>>;
}

type Typed = Pick<PolicyResource, "type">;

/** It leaves out the module, so that a rule also holds for a type at a pinned API version. */
export function kindOf({ type }: Typed): string {
  return type.startsWith("azure-native:") ? type.slice(type.lastIndexOf(":") + 1) : type;
}

export function isAzure({ kind }: Resource): boolean {
  return !kind.includes(":");
}

export function resourceOf(resource: Pick<PolicyResource, "type" | "name" | "props">): Resource {
  let props: Resource["props"] | undefined;
  return {
    kind: kindOf(resource),
    name: resource.name,
    // Most rules stop at the kind.
    get props() {
      return (props ??= mapOf(plainCopy(resource.props)));
    },
  };
}

export function ofKind(resources: readonly PolicyResource[], ...kinds: string[]): PolicyResource[] {
  return resources.filter((resource) => kinds.includes(kindOf(resource)));
}

/** The resources of a kind that take a property from `target`. A preview knows such links where it knows no id. */
export function pointingAt(
  target: PolicyResource,
  resources: readonly PolicyResource[],
  kind: string,
  property: string,
): PolicyResource[] {
  return ofKind(resources, kind).filter(({ propertyDependencies }) =>
    propertyDependencies[property]?.some(({ urn }) => urn === target.urn),
  );
}
