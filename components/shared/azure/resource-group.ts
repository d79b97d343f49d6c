import { ResourceGroup } from "@pulumi/azure-native/resources/resourceGroup";
import * as pulumi from "@pulumi/pulumi";
import { RandomString } from "@pulumi/random";
import { DEFAULT_PREFIX } from "../../settings/general";
import type { Tags } from "../contracts";

/** Where a component's Azure resources go, and what they are called. */
export interface SiteArgs {
  /** An Azure region, such as `eastus2`. */
  readonly location: pulumi.Input<string>;
  /**
   * The start of each name: up to 20 lower-case letters, digits and hyphens.
   * @default "hpcc"
   */
  readonly namePrefix?: pulumi.Input<string>;
  /** For every resource that takes them. */
  readonly tags?: Tags;
}

/** A component's own resource group, with what its children need to go there. */
export interface GroupContext {
  /** The component's name, which starts each child's. */
  readonly name: string;
  readonly parent: pulumi.Resource;
  readonly group: ResourceGroup;
  readonly prefix: pulumi.Input<string>;
  readonly suffix: pulumi.Output<string>;
  /** Arguments that every resource in the group takes. */
  readonly inGroup: {
    readonly resourceGroupName: pulumi.Output<string>;
    readonly location: pulumi.Input<string>;
    readonly tags?: Tags;
  };
}

const SUFFIX_LENGTH = 6;

/** Makes names unique without the stack's name, so that `pulumi stack rename` replaces nothing. */
export function nameSuffix(name: string, parent: pulumi.Resource, protect?: true): pulumi.Output<string> {
  const args = { length: SUFFIX_LENGTH, upper: false, special: false };
  return new RandomString(`${name}-suffix`, args, { parent, protect }).result;
}

export function createGroupContext(name: string, parent: pulumi.Resource, kind: string, args: SiteArgs): GroupContext {
  const { location, tags, namePrefix: prefix = DEFAULT_PREFIX } = args;
  const suffix = nameSuffix(name, parent);
  const resourceGroupName = pulumi.interpolate`${prefix}-${kind}-${suffix}`;
  const group = new ResourceGroup(`${name}-group`, { resourceGroupName, location, tags }, { parent });
  return { name, parent, group, prefix, suffix, inGroup: { resourceGroupName: group.name, location, tags } };
}
