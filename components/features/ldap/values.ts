// The chart's values for logging in with a directory. Dali gets none: docs/ldap.md says what follows from that.
import type { Values } from "../../chart/reading";
import { domainOf, type LdapDirectory } from "./directory";
import { LDAPS_PORT } from "./kinds";

/** The Secret with the account's `username` and `password`, and the authority's certificate. */
export const LDAP_SECRET = "hpcc-ldap";
export const LDAP_AUTHORITY_FILE = "ca.crt";
const MOUNT = "ldap";

/** For the top level. */
export const LDAP_VALUES: Values = { secrets: { authn: { [MOUNT]: LDAP_SECRET } } };

/** For an entry of `esp`. */
export function ldapAuthentication(directory: LdapDirectory): Values {
  const { host, port = LDAPS_PORT, serverType, usersDn } = directory;
  // HPCC makes the units that it finds after `ou=`, in lower case.
  const baseDn = directory.baseDn.toLowerCase();
  const ldap = {
    // Under this name HPCC leaves out the audit part of an object's rights, which only a domain administrator may read.
    serverType: serverType === "ActiveDirectory" ? "AzureActiveDirectory" : serverType,
    ldapAddress: host,
    ldapProtocol: "ldaps",
    ldapSecurePort: port,
    ldapTLSValidation: "strict",
    ldapCACertFile: `/opt/HPCCSystems/secrets/authn/${MOUNT}/${LDAP_AUTHORITY_FILE}`,
    // One account binds and administers. A generated one would keep its first password, since HPCC only ever adds it.
    ldapAdminSecretKey: MOUNT,
    hpccAdminSecretKey: MOUNT,
    adminGroupName: "HPCCAdmins",
    // Left out, it is the first domain that the server lists.
    commonBasedn: domainOf(baseDn),
    systemBasedn: usersDn.toLowerCase(),
    usersBasedn: usersDn,
    groupsBasedn: directory.groupsDn ?? `ou=groups,${baseDn}`,
    // The query service shares it, so one list of rights covers both. ECL Watch names the list after this unit.
    resourcesBasedn: `ou=SMC,${baseDn}`,
    filesBasedn: `ou=files,${baseDn}`,
    workunitsBasedn: `ou=workunits,${baseDn}`,
  };
  return { auth: "ldap", ldap };
}
