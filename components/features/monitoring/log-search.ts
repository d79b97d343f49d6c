// The credentials with which ECL Watch searches Log Analytics.
import { getWorkspace } from "@pulumi/azure-native/operationalinsights/getWorkspace";
import type { Workspace } from "@pulumi/azure-native/operationalinsights/workspace";
import { Application, ApplicationPassword, ServicePrincipal } from "@pulumi/azuread";
import * as pulumi from "@pulumi/pulumi";
import { grant, ROLES } from "../../shared/azure/grant";
import { readBack } from "../../shared/azure/read-back";
import type { GroupContext } from "../../shared/azure/resource-group";
import type { LogReader, Principal } from "../../shared/contracts";
import type { MonitoringOptions } from "./telemetry";

/** HPCC's log search signs in with a client secret only, so it needs an application where a managed identity would do. */
export function createLogReader(
  { name, parent, prefix, suffix }: GroupContext,
  logs: Workspace,
  deployer: Principal,
  { credentialsVersion, owners: given }: NonNullable<MonitoringOptions["logReader"]>,
): LogReader {
  // Entra would not let the next deployer put themselves in the first one's place.
  const owned = { parent, ignoreChanges: given ? [] : ["owners"] };
  const owners = [...(given ?? [deployer.objectId])];
  const label = `${name}-log-reader`;
  const displayName = pulumi.interpolate`${prefix}-${suffix} log search`;
  const application = new Application(label, { displayName, owners }, owned);
  const principal = new ServicePrincipal(label, { clientId: application.clientId, owners }, owned);
  const rotation = { applicationId: application.id, rotateWhenChanged: { credentialsVersion } };
  const password = new ApplicationPassword(label, rotation, { parent });
  const to = { objectId: principal.objectId, type: "ServicePrincipal" } as const;
  grant(`${label}-grant`, { to, role: ROLES.logAnalyticsReader, on: logs.id }, { parent });
  return {
    tenantId: principal.applicationTenantId,
    clientId: application.clientId,
    clientSecret: pulumi.secret(password.value),
    secretEnds: password.endDate,
    workspaceId: readBack(logs, (id) =>
      getWorkspace({ resourceGroupName: id.resourceGroup, workspaceName: id.name }, { parent }),
    ).customerId,
  };
}
