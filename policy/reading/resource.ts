import type { PolicyResource } from "@pulumi/policy";
import { mapAt } from "../../components/chart/reading";
import { plainCopy } from "./values";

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

/** It leaves out the API version, so that a rule also holds for a type at a pinned one. */
export function kindOf({ type }: Typed): string {
  return type.replace(AZURE_TYPE, "$1:$2");
}

export function resourceOf(resource: Pick<PolicyResource, "type" | "name" | "props">): Resource {
  let props: Resource["props"] | undefined;
  return {
    kind: kindOf(resource),
    isAzure: AZURE_TYPE.test(resource.type),
    name: resource.name,
    // Most rules stop at the kind.
    get props() {
      return (props ??= mapAt(plainCopy(resource.props)));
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
