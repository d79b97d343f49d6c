// How the pods sign in to the repositories: as one identity, with no key.
import { ServiceAccount } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { DEFAULT_PREFIX } from "../../settings/general";
import { admitSubnet } from "../../shared/azure/admit-subnet";
import { afterPropagation, grant, ROLES } from "../../shared/azure/grant";
import { createIdentity, federate } from "../../shared/azure/identity";
import type { NamespaceContext } from "../../shared/in-cluster";
import { parseResourceId } from "../../util/resource-id";
import type { HpccBackupArgs } from "./args";

export const SERVICE_ACCOUNT = "restic";

/** Returns what a pod must wait for. */
export function grantAccess(
  { name, parent, namespace, namespaceName, kubernetes }: NamespaceContext,
  { cluster, repository, restoreFrom, namePrefix: prefix = DEFAULT_PREFIX, tags }: HpccBackupArgs,
): pulumi.Input<pulumi.Resource>[] {
  const resourceGroupName = pulumi.output(cluster.resourceGroup.name);
  const home = { name, parent, prefix, inGroup: { resourceGroupName, location: cluster.access.location, tags } };
  const identity = createIdentity(home, "restic");
  // The grant is on the account's group, which holds nothing else, because the account's lock would block its removal.
  const allow = (label: string, role: string, accountId: pulumi.Input<string>): pulumi.Output<pulumi.Resource> => {
    const on = pulumi.output(accountId).apply((id) => id.replace(/\/providers\/.*/i, ""));
    return afterPropagation(grant(`${name}-${label}-grant`, { to: identity, role, on }, { parent }));
  };
  const annotations = { "azure.workload.identity/client-id": identity.clientId };
  const account = { metadata: { name: SERVICE_ACCOUNT, namespace, annotations }, automountServiceAccountToken: false };
  const needs: pulumi.Input<pulumi.Resource>[] = [
    federate(home, identity, cluster.oidcIssuer, { namespace: namespaceName, name: SERVICE_ACCOUNT }),
    new ServiceAccount(`${name}-service-account`, account, kubernetes),
  ];
  if (repository) needs.push(allow("write", ROLES.blobDataContributor, repository.accountId));
  if (restoreFrom) {
    const source = parseResourceId(restoreFrom.accountId);
    needs.push(
      allow("read", ROLES.blobDataReader, restoreFrom.accountId),
      admitSubnet(name, { ...restoreFrom, ...source, account: source.name.toLowerCase() }, parent),
    );
  }
  return needs;
}
