import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { OWN_CERTIFICATE_SECRET } from "../chart/endpoints";
import { SECRETS } from "./values/spec";
import { dockerConfig } from "../features/registry/plan";
import type { RegistryCredentials } from "../shared/contracts";
import { whenKnown } from "../shared/inputs";
import type { NamespaceContext, ReleaseContext } from "./args";

export function createPullSecret(
  { name, namespace, kubernetes }: NamespaceContext,
  secretName: string,
  image: pulumi.Input<string>,
  login: RegistryCredentials,
): Secret {
  const config = whenKnown(image, (path) => dockerConfig(path, login));
  const stringData = { ".dockerconfigjson": pulumi.secret(pulumi.jsonStringify(config)) };
  return new Secret(
    `${name}-registry`,
    { metadata: { name: secretName, namespace }, type: "kubernetes.io/dockerconfigjson", stringData },
    kubernetes,
  );
}

/** The credentials with which HPCC's pods reach a private registry and Log Analytics, and a certificate of the user's. */
export function createServiceSecrets(context: ReleaseContext): pulumi.Resource[] {
  const { name, namespace, kubernetes } = context;
  const { image, logSearch, certificate, tlsIssuer } = context.args;
  const secrets = image?.credentials
    ? [createPullSecret(context, SECRETS.registry, image.root, image.credentials)]
    : [];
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
  if (certificate) {
    if (tlsIssuer === undefined) throw new Error("certificate needs tlsIssuer, such as selfsigned: it turns HTTPS on.");
    const stringData = { "tls.crt": certificate.chain, "tls.key": pulumi.secret(certificate.privateKey) };
    const metadata = { name: OWN_CERTIFICATE_SECRET, namespace };
    secrets.push(new Secret(`${name}-certificate`, { metadata, type: "kubernetes.io/tls", stringData }, kubernetes));
  }
  return secrets;
}
