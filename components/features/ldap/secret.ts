import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import type { NamespaceContext } from "../../shared/in-cluster";
import type { Inputs } from "../../shared/inputs";
import type { Ldap } from "./directory";
import { LDAP_AUTHORITY_FILE, LDAP_SECRET } from "./values";

export interface LdapLogin {
  readonly resources: readonly pulumi.Resource[];
  /** One secret line, which changes when the ESPs must restart and sessions must end. HPCC reads the password once. */
  readonly logins: pulumi.Output<string>;
  readonly password: pulumi.Output<string>;
}

/** The Secret with which HPCC checks the directory and binds to it. */
export function createLdapLogin({ name, namespace, kubernetes }: NamespaceContext, ldap: Inputs<Ldap>): LdapLogin {
  const { host, usersDn, username, caCertificate } = ldap;
  const password = pulumi.secret(ldap.password);
  const stringData = { username, password, [LDAP_AUTHORITY_FILE]: caCertificate };
  return {
    resources: [new Secret(`${name}-ldap`, { metadata: { name: LDAP_SECRET, namespace }, stringData }, kubernetes)],
    logins: pulumi.jsonStringify([host, usersDn, stringData]),
    password,
  };
}
