import type { PolicyResource } from "@pulumi/policy";
import { mapAt } from "../../components/chart/reading";
import { copyMarkingUnknowns } from "./values";

export interface Resource {
  /** An azure-native type's module and name, such as `storage:StorageAccount`. Any other type is given whole. */
  readonly kind: string;
  readonly isAzure: boolean;
  readonly name: string;
  readonly props: Readonly<Record<string, unknown>>;
}

type Typed = Pick<PolicyResource, "type">;

/** A pinned API version is in the module (`storage/v20240101`), or in the package (`azure-native_storage_v20240101`). */
const AZURE_TYPE = /^azure-native\w*:(\w+)(?:\/\w+)?:(\w+)$/;

/** The kind leaves out the API version, so that a rule also applies to a type with a pinned version. */
export function resourceKind({ type }: Typed): string {
  return type.replace(AZURE_TYPE, "$1:$2");
}

export function readResource(resource: Pick<PolicyResource, "type" | "name" | "props">): Resource {
  let props: Resource["props"] | undefined;
  return {
    kind: resourceKind(resource),
    isAzure: AZURE_TYPE.test(resource.type),
    name: resource.name,
    // Most rules read only the kind, so the properties are copied on first use.
    get props() {
      return (props ??= mapAt(copyMarkingUnknowns(resource.props)));
    },
  };
}

export function ofKind(resources: readonly PolicyResource[], ...kinds: string[]): PolicyResource[] {
  return resources.filter((resource) => kinds.includes(resourceKind(resource)));
}

/** The resources of a kind that take a property from `target`. A preview knows such dependencies even before it knows the ids. */
export function dependentsByProperty(
  target: PolicyResource,
  resources: readonly PolicyResource[],
  kind: string,
  property: string,
): PolicyResource[] {
  return ofKind(resources, kind).filter(({ propertyDependencies }) =>
    propertyDependencies[property]?.some(({ urn }) => urn === target.urn),
  );
}
