import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { RandomPassword } from "@pulumi/random";
import { LOGIN_FILE, SECRETS } from "../chart/secret-names";
import { createLdapLogin } from "../features/ldap/secret";
import { publishLogin } from "../features/logins/key-vault";
import type { HpccReleaseArgs, ReleaseContext } from "./args";
import { QUERY_LOGIN_FILE } from "./values/login";

export interface LoginSecrets {
  readonly resources: readonly pulumi.Resource[];
  /** ECL Watch's logins. */
  readonly htpasswd?: pulumi.Input<string>;
  /** A line for each login of either service. Sessions must end when one goes. */
  readonly logins?: pulumi.Input<string>;
  readonly password?: pulumi.Output<string>;
}

function refuseImpossible({ login, entra, queryHtpasswd, tlsIssuer }: HpccReleaseArgs): void {
  if ((login === "none" || "ldap" in login) && (entra ?? queryHtpasswd) !== undefined)
    throw new Error("entra and queryHtpasswd need a login with a generated password or an htpasswd file.");
  if (entra && tlsIssuer === undefined)
    throw new Error("entra needs tlsIssuer: Microsoft Entra requires an HTTPS redirect URI.");
}

/** The Secret that holds the logins. HPCC rereads an htpasswd file when it changes. */
export function createLogin(context: ReleaseContext): LoginSecrets {
  const { name, parent, namespace, kubernetes, args } = context;
  const { login, queryHtpasswd } = args;
  refuseImpossible(args);
  if (login === "none") return { resources: [] };
  if ("ldap" in login) return createLdapLogin(context, login.ldap);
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
