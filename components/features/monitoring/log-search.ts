// The credentials with which ECL Watch searches Log Analytics.
import { getWorkspace } from "@pulumi/azure-native/operationalinsights/getWorkspace";
import type { Workspace } from "@pulumi/azure-native/operationalinsights/workspace";
import { Application, ApplicationPassword, ServicePrincipal } from "@pulumi/azuread";
import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { SECRETS } from "../../chart/secret-names";
import { grant, ROLES } from "../../shared/azure/grant";
import { readBack } from "../../shared/azure/read-back";
import type { GroupContext } from "../../shared/azure/resource-group";
import type { LogReader, Principal } from "../../shared/contracts";
import type { NamespaceContext } from "../../shared/in-cluster";

/** HPCC's log search signs in with a client secret only, so it needs an application where a managed identity would do. */
export function createLogReader(
  { name, parent, prefix, suffix }: GroupContext,
  logs: Workspace,
  deployer: Principal,
  credentialsVersion: pulumi.Input<string>,
): LogReader {
  // The first deployer stays the owner, so that the next one's run changes nothing here.
  const owned = { parent, ignoreChanges: ["owners"] };
  const owners = [deployer.objectId];
  const application = new Application(
    `${name}-log-reader`,
    { displayName: pulumi.interpolate`${prefix}-${suffix} log search`, owners },
    owned,
  );
  const principal = new ServicePrincipal(`${name}-log-reader`, { clientId: application.clientId, owners }, owned);
  const password = new ApplicationPassword(
    `${name}-log-reader`,
    { applicationId: application.id, rotateWhenChanged: { credentialsVersion } },
    { parent },
  );
  grant(
    `${name}-log-reader-grant`,
    { to: { objectId: principal.objectId, type: "ServicePrincipal" }, role: ROLES.logAnalyticsReader, on: logs.id },
    { parent },
  );
  return {
    tenantId: principal.applicationTenantId,
    clientId: application.clientId,
    clientSecret: pulumi.secret(password.value),
    workspaceId: readBack(logs, (id) =>
      getWorkspace({ resourceGroupName: id.resourceGroup, workspaceName: id.name }, { parent }),
    ).customerId,
  };
}

/** The credentials with which ECL Watch searches Log Analytics. */
export function createLogSearchSecret({ name, namespace, kubernetes }: NamespaceContext, reader: LogReader): Secret {
  const stringData = {
    "aad-tenant-id": reader.tenantId,
    "aad-client-id": reader.clientId,
    "aad-client-secret": pulumi.secret(reader.clientSecret),
    "ala-workspace-id": reader.workspaceId,
  };
  return new Secret(`${name}-log-search`, { metadata: { name: SECRETS.logSearch, namespace }, stringData }, kubernetes);
}
