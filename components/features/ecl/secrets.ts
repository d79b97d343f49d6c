import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { SECRETS } from "../../chart/secret-names";
import type { NamespaceContext } from "../../shared/in-cluster";
import { type EclArgs, eclSecretName, signerSecretName } from "./values";

/** The Secrets of the users' ECL and of its compiler. */
export function createEclSecrets({ name, namespace, kubernetes }: NamespaceContext, args: EclArgs): pulumi.Resource[] {
  const { eclSecrets = {}, signingKeys = [], git } = args;
  const create = (secretName: string, values: pulumi.Input<Readonly<Record<string, pulumi.Input<string>>>>): Secret =>
    new Secret(
      secretName.replace(/^hpcc/, () => name),
      // As `data`, because a key that an update drops from `stringData` would stay in the cluster.
      { metadata: { name: secretName, namespace }, data: pulumi.secret(values).apply(encoded) },
      kubernetes,
    );
  return [
    ...Object.entries(eclSecrets).map(([each, values]) => create(eclSecretName(each), values)),
    ...signingKeys.map((key) => create(signerSecretName(key), { public: key })),
    ...(git ? [create(SECRETS.git, { password: git.token })] : []),
  ];
}

function encoded(values: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([key, text]) => [key, Buffer.from(text).toString("base64")]));
}

/**
 * With code security on, the compiler must trust the key that signed HPCC's standard library. The Secret is empty until
 * the step after the release fills it: the pods need it to start, and the key is in their image.
 */
export function createLibraryKeySecret(
  { name, namespace, kubernetes }: NamespaceContext,
  args: EclArgs,
): Secret | undefined {
  if (args.codeSecurity !== true) return undefined;
  return new Secret(`${name}-library-key`, { metadata: { name: SECRETS.libraryKey, namespace } }, kubernetes);
}
