// The Secrets that hold the file service's certificate, and that of each grant that the stack uses.
import * as pulumi from "@pulumi/pulumi";
import { createSecret, type NamespaceContext } from "../../shared/in-cluster";
import type { SharingArgs } from "./args";
import type { KeyPair } from "./certificates";
import { remoteSecretName } from "./remotes";

export function createTlsSecret(context: NamespaceContext, name: string, pair: pulumi.Input<KeyPair>): pulumi.Resource {
  const stringData = pulumi.secret(pair).apply(({ certificate, privateKey, authority }) => ({
    "tls.crt": certificate,
    "tls.key": privateKey,
    "ca.crt": authority,
  }));
  return createSecret(context, name.replace(/^hpcc-/, ""), name, { type: "kubernetes.io/tls", stringData });
}

export function createRemoteSecrets(context: NamespaceContext, { remotes = {} }: SharingArgs): pulumi.Resource[] {
  return Object.entries(remotes).map(([name, { certificate, private_key: privateKey, authority }]) =>
    createTlsSecret(context, remoteSecretName(name), { certificate, privateKey, authority }),
  );
}
