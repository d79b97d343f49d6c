import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { eclSecretName, signerSecretName } from "./values";
import { SECRETS } from "../../hpcc/values/spec";
import type { ReleaseContext } from "../../hpcc/args";

/** The Secrets of the users' ECL and of its compiler. */
export function createEclSecrets({ name, namespace, kubernetes, args }: ReleaseContext): pulumi.Resource[] {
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
