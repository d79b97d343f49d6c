import type * as pulumi from "@pulumi/pulumi";
import { distinct, grant, ROLES } from "../shared/azure/grant";
import { lookupOptions } from "./options";
import type { ResolvedPlan } from "./resolve";

/** The grants are outside the components, so that an owner can be removed while the storage is protected. */
export function grantOwners(
  { namedIn, opts }: ResolvedPlan,
  components: Readonly<Record<string, { readonly resourceGroup?: pulumi.CustomResource } | undefined>>,
): void {
  // Pulumi refuses `providers` on a resource that is no component.
  const own = { ...opts, providers: undefined, ...lookupOptions(opts).azure };
  for (const [name, { resourceGroup: group } = {}] of Object.entries(components)) {
    if (group === undefined) continue;
    for (const to of distinct(namedIn("resource_owners")))
      grant(`${name}-owner-${to.objectId}`, { to, role: ROLES.owner, on: group.id }, own);
  }
}
