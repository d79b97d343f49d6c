// The Secret that holds the logins, the copy of a generated login in a key vault, and the end of old logins' sessions.
import { join } from "node:path";
import { local } from "@pulumi/command";
import * as pulumi from "@pulumi/pulumi";
import { RandomPassword } from "@pulumi/random";
import { LOGIN_FILE, QUERY_LOGIN_FILE, SECRETS } from "../../chart/secret-names";
import { newSecretName, publishSecret } from "../../shared/azure/vault-secret";
import { createSecret, type ReleaseScope } from "../../shared/in-cluster";
import { clusterVariables, installedScript, storedScript, WITH_PREVIOUS_OUTPUT } from "../../shared/script";
import { shortHash } from "../../util/digest";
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
  const { name, parent } = context;
  const mount = (htpasswd: pulumi.Input<string>): LoginSecrets => {
    // HPCC refuses a whole file for an empty line.
    const both =
      queryHtpasswd === undefined
        ? undefined
        : pulumi.secret([htpasswd, queryHtpasswd]).apply((files) => files.map((file) => `${file.trim()}\n`).join(""));
    const stringData = { [LOGIN_FILE]: pulumi.secret(htpasswd), ...(both && { [QUERY_LOGIN_FILE]: both }) };
    const secret = createSecret(context, "login", SECRETS.login, { stringData });
    // Someone who moves from one file to the other loses their sessions too.
    const queryLogins = pulumi
      .output(queryHtpasswd ?? "")
      .apply((file) => file.trim().replace(/^(?=.)/gm, "\nqueries:"));
    return { htpasswd, logins: both ? pulumi.concat(htpasswd, queryLogins) : htpasswd, resources: [secret] };
  };
  if ("htpasswd" in login) return mount(login.htpasswd);

  // Letters and digits only, so that it can be pasted into any shell or URL.
  const keepers = { credentialsVersion: login.credentialsVersion ?? "1" };
  const generated = new RandomPassword(`${name}-password`, { length: 24, special: false, keepers }, { parent });
  const password = pulumi.secret(generated.result);
  if (login.keyVaultId !== undefined) publishLogin(context, login.keyVaultId, { username: login.username, password });
  return { ...mount(pulumi.interpolate`${login.username}:${generated.bcryptHash}\n`), password };
}

function publishLogin(
  { name, parent, suffix, args }: ReleaseScope,
  vaultId: pulumi.Input<string>,
  login: { username: pulumi.Input<string>; password: pulumi.Output<string> },
): void {
  const vault = pulumi.output(vaultId).apply(parseResourceId);
  const label = `${name}-published-login`;
  const wanted = newSecretName(label, vaultId, pulumi.interpolate`eclwatch-login-${suffix}`, { parent });
  const script = storedScript("delete-vault-secret", { VAULT: vault.name, SECRET: wanted });
  const steps = { delete: "delete the published login", triggers: [vault.name, wanted] };
  // The Command keeps the name that the secret was first given, which in release 0.1.0 was shorter. In another vault it
  // is replaced, and takes the new name. The engine would give a replacement the old value of a nested key that is ignored.
  const opts = { parent, ignoreChanges: ["triggers[1]", "environment"] };
  const { environment } = new local.Command(`${name}-unpublish-login`, { ...script, ...steps }, opts);
  const secretName = environment.apply((known) => String(known?.SECRET));
  publishSecret(label, { vaultId, secretName, content: login, tags: args.tags }, { parent });
}

/** Windows holds 32,767 characters in a variable. Past this, the file has one digest, and any edit ends the sessions. */
const MOST_DIGESTS = 2000;

function digestsOf(htpasswd: string): string {
  const logins = htpasswd.trim().split(/\s*\n\s*/);
  return (logins.length > MOST_DIGESTS ? [htpasswd] : logins).map((login) => shortHash(login, 12)).join(" ");
}

/**
 * Signs everyone out when a password changes or a user is removed. It is a Command of its own because its previous output
 * records the logins, and the other step after the release loses that whenever it is replaced.
 */
export function endOldSessions(
  { name, parent, namespaceName, args }: ReleaseScope,
  htpasswd: pulumi.Input<string>,
  running: pulumi.Resource,
): void {
  const logins = pulumi.secret(htpasswd).apply(digestsOf);
  const variables = clusterVariables(args.cluster.kubeconfig, { NAMESPACE: namespaceName, LOGINS: logins });
  const script = installedScript(join(__dirname, "scripts", "end-sessions"), variables);
  const command = { ...script, create: "end the sessions of old logins", ...WITH_PREVIOUS_OUTPUT };
  new local.Command(`${name}-sessions`, command, { parent, dependsOn: running, additionalSecretOutputs: ["stdout"] });
}
