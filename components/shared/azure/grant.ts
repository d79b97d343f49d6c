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

export function grant(name: string, { to, role, on }: Grant, opts: pulumi.CustomResourceOptions): RoleAssignment {
  const subscription = pulumi.output(on).apply((scope) => parseResourceId(scope).subscription);
  return new RoleAssignment(
    name,
    {
      scope: on,
      principalId: to.objectId,
      principalType: to.type,
      roleDefinitionId: pulumi.interpolate`/subscriptions/${subscription}/providers/Microsoft.Authorization/roleDefinitions/${role}`,
    },
    // The provider would try to edit the role in place, which Azure refuses.
    { ...opts, replaceOnChanges: ["roleDefinitionId"] },
  );
}

/** Each principal once, because Azure refuses the same grant twice. */
export function distinct(principals: readonly Principal[]): Principal[] {
  return [...new Map(principals.map((principal) => [principal.objectId.toLowerCase(), principal])).values()];
}
