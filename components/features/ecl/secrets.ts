import type { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { SECRETS } from "../../chart/secret-names";
import { createSecret, type NamespaceContext } from "../../shared/in-cluster";
import { mapValues } from "../../util/values";
import { DEFAULT_GIT_HOSTS, GIT_STORE, gitCredentials } from "./git";
import { type EclArgs, eclSecretName, signerSecretName } from "./values";

function credentialsOf({
  username,
  token,
  hosts = DEFAULT_GIT_HOSTS,
}: NonNullable<EclArgs["git"]>): pulumi.Output<string> {
  return pulumi.all([username, token]).apply((login) => gitCredentials(...login, hosts));
}

/** The Secrets of the users' ECL and of its compiler. */
export function createEclSecrets(context: NamespaceContext, args: EclArgs): pulumi.Resource[] {
  const { eclSecrets = {}, signingKeys = [], git } = args;
  const create = (name: string, values: NonNullable<EclArgs["eclSecrets"]>[string]): pulumi.Resource => {
    // They are given as `data`, because a key that an update drops from `stringData` would stay in the cluster.
    const data = pulumi.secret(values).apply((all) => mapValues(all, (text) => Buffer.from(text).toString("base64")));
    return createSecret(context, name.replace(/^hpcc-/, ""), name, { data });
  };
  return [
    ...Object.entries(eclSecrets).map(([each, values]) => create(eclSecretName(each), values)),
    ...signingKeys.map((key) => create(signerSecretName(key), { public: key })),
    ...(git ? [create(SECRETS.git, { [GIT_STORE]: credentialsOf(git) })] : []),
  ];
}

/**
 * With code security on, the compiler must trust the key that signed HPCC's standard library. The Secret is empty until
 * the step after the release fills it: the pods need it to start, and the key is in their image.
 */
export function createLibraryKeySecret(context: NamespaceContext, args: EclArgs): Secret | undefined {
  return args.codeSecurity === true ? createSecret(context, "library-key", SECRETS.libraryKey, {}) : undefined;
}
