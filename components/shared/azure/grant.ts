import { setTimeout as sleep } from "node:timers/promises";
import { RoleAssignment } from "@pulumi/azure-native/authorization/roleAssignment";
import * as pulumi from "@pulumi/pulumi";
import { parseResourceId } from "../../util/resource-id";
import type { Principal } from "../contracts";

export const ROLES = {
  owner: "8e3af657-a8ff-443c-a75c-2fe8c4bcb635",
  networkContributor: "4d97b98b-1d4f-4787-a291-c67834d212e7",
  dnsZoneContributor: "befefa01-2a29-4197-83a8-272ff33ce314",
  privateDnsZoneContributor: "b12aa53e-6015-4669-85d0-8515ebb3ae7f",
  acrPull: "7f951dda-4ed3-4680-a7ca-43fe172d538d",
  repositoryReader: "b93aa761-3e63-49ed-ac28-beffa264f7ac",
  clusterAdmin: "b1ff04bb-8a4e-4dc4-8eb5-8693973ce19b",
  clusterReader: "7f6c6a51-bcf8-42ba-9220-52d62157d7db",
  clusterUser: "4abbcc35-e782-43d8-92c5-2d3f1bd2253f",
  /** Storage File Data Privileged Contributor, which AzCopy needs to sign in to a share. */
  fileDataContributor: "69566ab7-960f-475b-8e7c-b3118f30c6bd",
  blobDataContributor: "ba92f5b4-2d11-453d-a403-e96b0029c9fe",
  blobDataReader: "2a2b9908-6ea1-4ae2-8e65-a410df84e7d1",
  logAnalyticsReader: "73c42c96-874c-492b-b04d-ab87d138a893",
} as const;

export interface Grant {
  readonly to: Principal<pulumi.Input<string>>;
  /** A role's GUID. */
  readonly role: pulumi.Input<string>;
  readonly on: pulumi.Input<string>;
}

export function subscriptionOf(id: pulumi.Input<string>): pulumi.Output<string> {
  return pulumi.output(id).apply((known) => parseResourceId(known).subscription);
}

export function grant(name: string, { to, role, on }: Grant, opts: pulumi.CustomResourceOptions): RoleAssignment {
  const roleDefinitionId = pulumi.interpolate`/subscriptions/${subscriptionOf(on)}/providers/Microsoft.Authorization/roleDefinitions/${role}`;
  const args = { scope: on, principalId: to.objectId, principalType: to.type, roleDefinitionId };
  // The provider would try to edit the role in place, which Azure refuses.
  return new RoleAssignment(name, args, { ...opts, replaceOnChanges: ["roleDefinitionId"] });
}

/** One grant for each principal, named `<stem>-<object id>`. Azure would refuse the same grant twice. */
export function grantEach(
  stem: string,
  principals: readonly Principal[],
  what: Omit<Grant, "to">,
  opts: pulumi.CustomResourceOptions,
): RoleAssignment[] {
  const byId = new Map(principals.map((principal) => [principal.objectId.toLowerCase(), principal]));
  return [...byId].map(([id, to]) => grant(`${stem}-${id}`, { ...what, to }, opts));
}

const PROPAGATION_MS = 120_000;

/**
 * For `dependsOn`: a role or grant, once it is two minutes old. Azure takes that long to learn of one everywhere, and
 * the provider does not retry a request that is refused meanwhile. A later run does not wait.
 */
export function afterPropagation(
  resource: pulumi.Resource & { readonly createdOn: pulumi.Output<string> },
): pulumi.Output<pulumi.Resource> {
  return resource.createdOn.apply(async (createdOn) => {
    // This machine's clock may be behind Azure's.
    const left = Math.min(Date.parse(createdOn) + PROPAGATION_MS - Date.now(), PROPAGATION_MS);
    if (left > 0 && !pulumi.runtime.isDryRun()) await sleep(left);
    return resource;
  });
}
