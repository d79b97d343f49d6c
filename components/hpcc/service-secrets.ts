import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { SECRETS } from "../model/helm/spec";
import type { ReleaseContext } from "./args";

const DOCKER_HUB = "https://index.docker.io/v1/";

/** The credentials with which HPCC's pods reach a private registry and Log Analytics. */
export function createServiceSecrets({
  name,
  namespace,
  kubernetes,
  args: { image, logSearch },
}: ReleaseContext): pulumi.Resource[] {
  const secrets: pulumi.Resource[] = [];
  if (image?.credentials) {
    const [first = ""] = image.root.split("/");
    // Docker's rule: the first part is a host only if it looks like one.
    const registry = /[.:]|^localhost$/.test(first) ? first : DOCKER_HUB;
    const stringData = {
      ".dockerconfigjson": pulumi.secret(pulumi.jsonStringify({ auths: { [registry]: image.credentials } })),
    };
    secrets.push(
      new Secret(
        `${name}-registry`,
        { metadata: { name: SECRETS.registry, namespace }, type: "kubernetes.io/dockerconfigjson", stringData },
        kubernetes,
      ),
    );
  }
  if (logSearch) {
    const stringData = {
      "aad-tenant-id": logSearch.tenantId,
      "aad-client-id": logSearch.clientId,
      "aad-client-secret": pulumi.secret(logSearch.clientSecret),
      "ala-workspace-id": logSearch.workspaceId,
    };
    secrets.push(
      new Secret(`${name}-log-search`, { metadata: { name: SECRETS.logSearch, namespace }, stringData }, kubernetes),
    );
  }
  return secrets;
}
