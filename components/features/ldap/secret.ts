import * as pulumi from "@pulumi/pulumi";
import { createSecret, type NamespaceContext } from "../../shared/in-cluster";
import type { Inputs } from "../../shared/inputs";
import type { LoginSecrets } from "../logins/secret";
import { type Ldap, LDAP_AUTHORITY_FILE, LDAP_SECRET } from "./directory";

/** The Secret with which HPCC checks the directory and binds to it. */
export function createLdapLogin(context: NamespaceContext, ldap: Inputs<Ldap>): LoginSecrets {
  const { host, usersDn, username, caCertificate } = ldap;
  const password = pulumi.secret(ldap.password);
  const stringData = { username, password, [LDAP_AUTHORITY_FILE]: caCertificate };
  return {
    resources: [createSecret(context, "ldap", LDAP_SECRET, { stringData })],
    // HPCC reads the password once, so the ESPs must restart, and sessions end, when any of these changes.
    logins: pulumi.jsonStringify([host, usersDn, stringData]),
    password,
  };
}
