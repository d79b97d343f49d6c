import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { SECRETS } from "../../chart/secret-names";
import type { LogReader } from "../../shared/contracts";
import type { NamespaceContext } from "../../shared/in-cluster";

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
