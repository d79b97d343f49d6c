import * as pulumi from "@pulumi/pulumi";
import { SECRETS } from "../../chart/secret-names";
import type { LogReader } from "../../shared/contracts";
import { createSecret, type NamespaceContext } from "../../shared/in-cluster";

/** The keys are those that HPCC's plugin for Log Analytics reads. */
export function createLogSearchSecret(context: NamespaceContext, reader: LogReader): pulumi.Resource {
  const stringData = {
    "aad-tenant-id": reader.tenantId,
    "aad-client-id": reader.clientId,
    "aad-client-secret": pulumi.secret(reader.clientSecret),
    "ala-workspace-id": reader.workspaceId,
  };
  return createSecret(context, "log-search", SECRETS.logSearch, { stringData });
}
