import { FederatedIdentityCredential } from "@pulumi/azure-native/managedidentity/federatedIdentityCredential";
import { getUserAssignedIdentity } from "@pulumi/azure-native/managedidentity/getUserAssignedIdentity";
import { UserAssignedIdentity } from "@pulumi/azure-native/managedidentity/userAssignedIdentity";
import * as pulumi from "@pulumi/pulumi";
import type { Principal } from "../contracts";
import { readBack } from "./read-back";
import type { GroupContext } from "./resource-group";

export interface Identity extends Principal<pulumi.Output<string>> {
  readonly resource: UserAssignedIdentity;
  readonly clientId: pulumi.Output<string>;
}

type Home = Pick<GroupContext, "name" | "parent" | "prefix" | "inGroup">;

export function createIdentity({ name, parent, prefix, inGroup }: Home, purpose: string): Identity {
  const args = { ...inGroup, resourceName: pulumi.interpolate`${prefix}-${purpose}` };
  const resource = new UserAssignedIdentity(`${name}-${purpose}-identity`, args, { parent });
  const ids = readBack(resource, (id) =>
    getUserAssignedIdentity({ resourceGroupName: id.resourceGroup, resourceName: id.name }, { parent }),
  );
  return { resource, type: "ServicePrincipal", objectId: ids.principalId, clientId: ids.clientId };
}

/** Lets the pods of one service account, and no others, sign in as an identity. */
export function federate(
  { name, parent, inGroup }: Home,
  identity: Identity,
  issuer: pulumi.Input<string>,
  account: { namespace: string; name: string },
): pulumi.Resource {
  const args = {
    resourceGroupName: inGroup.resourceGroupName,
    resourceName: identity.resource.name,
    federatedIdentityCredentialResourceName: account.name,
    issuer,
    subject: `system:serviceaccount:${account.namespace}:${account.name}`,
    audiences: ["api://AzureADTokenExchange"],
  };
  return new FederatedIdentityCredential(`${name}-${account.name}-federation`, args, { parent });
}
