import { secretText } from "../../settings/azure-kinds";
import { optional, secret, type ValuesOf } from "../../settings/define";
import { oneOf, record, text } from "../../settings/kinds";
import type { LoginSettings } from "../logins/settings";
import { authorities, directoryAddress, distinguishedName } from "./kinds";

/** HPCC also names OpenLDAP, but keeps rights there in an attribute that it does not have. */
export const LDAP_SERVER_TYPES = ["ActiveDirectory", "389DirectoryServer"] as const;

const branch = distinguishedName("a distinguished name such as `ou=people,dc=example,dc=com`");

const directory = record({
  server: directoryAddress.schema,
  server_type: oneOf(LDAP_SERVER_TYPES, {
    ad: "ActiveDirectory",
    AzureActiveDirectory: "ActiveDirectory",
    EntraDomainServices: "ActiveDirectory",
    389: "389DirectoryServer",
    "389ds": "389DirectoryServer",
  }).schema,
  ca_certificate: authorities.schema,
  base_dn: distinguishedName("an organizational unit for HPCC alone, such as `ou=hpcc,dc=example,dc=com`", "ou=")
    .schema,
  users_dn: branch.schema,
  groups_dn: branch.schema.optional(),
  username: text(
    "the account's login name alone, such as `hpcc`, with no domain or distinguished name",
    /^\w[\w.-]{0,63}$/,
  ).schema,
});

export const LDAP_SETTINGS = {
  authn_ldap: optional(
    directory,
    "none",
    "Log in with a directory of your own, which gives each person their own rights. See [LDAP](ldap.md).",
    { effect: "restarts pods" },
  ),
  authn_ldap_password: secret(secretText, "The password of the directory account in `authn_ldap.username`.", {
    effect: "restarts pods",
    placeholder: "unknown",
  }),
};

export type LdapSettings = LoginSettings & ValuesOf<typeof LDAP_SETTINGS>;
