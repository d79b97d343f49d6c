// The Secret that holds the logins, and the copy of a generated login in a key vault.
import { local } from "@pulumi/command";
import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { RandomPassword } from "@pulumi/random";
import { LOGIN_FILE, QUERY_LOGIN_FILE, SECRETS } from "../../chart/secret-names";
import { publishSecret } from "../../shared/azure/vault-secret";
import type { ReleaseScope } from "../../shared/in-cluster";
import { storedScript } from "../../shared/script";
import { parseResourceId } from "../../util/resource-id";
import type { GeneratedLogin } from "./settings";

export interface LoginSecrets {
  readonly resources: readonly pulumi.Resource[];
  /** ECL Watch's logins. */
  readonly htpasswd?: pulumi.Input<string>;
  /** A line for each login of either service. Sessions must end when one goes. */
  readonly logins?: pulumi.Input<string>;
  readonly password?: pulumi.Output<string>;
}

/** The Secret that holds the logins. HPCC rereads an htpasswd file when it changes. */
export function createPasswordLogin(
  context: ReleaseScope,
  login: GeneratedLogin | { readonly htpasswd: pulumi.Input<string> },
  queryHtpasswd: pulumi.Input<string> | undefined,
): LoginSecrets {
  const { name, parent, namespace, kubernetes } = context;
  const mount = (htpasswd: pulumi.Input<string>): LoginSecrets => {
    // HPCC refuses a whole file for an empty line.
    const both =
      queryHtpasswd === undefined
        ? undefined
        : pulumi.secret([htpasswd, queryHtpasswd]).apply((files) => files.map((file) => `${file.trim()}\n`).join(""));
    const stringData = { [LOGIN_FILE]: pulumi.secret(htpasswd), ...(both && { [QUERY_LOGIN_FILE]: both }) };
    const secret = new Secret(
      `${name}-login`,
      { metadata: { name: SECRETS.login, namespace }, stringData },
      kubernetes,
    );
    // Someone who moves from one file to the other loses their sessions too.
    const marked = pulumi.output(queryHtpasswd ?? "").apply((file) => file.trim().replace(/^(?=.)/gm, "\nqueries:"));
    return { htpasswd, logins: both ? pulumi.concat(htpasswd, marked) : htpasswd, resources: [secret] };
  };
  if ("htpasswd" in login) return mount(login.htpasswd);

  // Letters and digits only, so that it can be pasted into any shell or URL.
  const keepers = { credentialsVersion: login.credentialsVersion ?? "1" };
  const generated = new RandomPassword(`${name}-password`, { length: 24, special: false, keepers }, { parent });
  const password = pulumi.secret(generated.result);
  if (login.keyVaultId !== undefined) publishLogin(context, login.keyVaultId, { username: login.username, password });
  return { ...mount(pulumi.interpolate`${login.username}:${generated.bcryptHash}\n`), password };
}

export function publishLogin(
  { name, parent, suffix, args }: ReleaseScope,
  vaultId: pulumi.Input<string>,
  login: { username: pulumi.Input<string>; password: pulumi.Output<string> },
): void {
  const vault = pulumi.output(vaultId).apply(parseResourceId);
  const secret = publishSecret(
    `${name}-published-login`,
    { vaultId, stem: pulumi.interpolate`eclwatch-login-${suffix}`, content: login, tags: args.tags },
    { parent },
  );
  new local.Command(
    `${name}-unpublish-login`,
    {
      ...storedScript("delete-vault-secret", { VAULT: vault.name, SECRET: secret.name }),
      delete: "delete the published login",
      triggers: [vault.name, secret.name],
    },
    { parent },
  );
}
