// A team's own directory, which holds ECL Watch's logins and each person's rights, and the chart's values for it.
// Dali gets no such values: docs/ldap.md says what follows from that.
import coerce from "semver/functions/coerce";
import gte from "semver/functions/gte";
import type { Values } from "../../chart/reading";
import type { Inputs } from "../../shared/inputs";
import { type LDAP_SERVER_TYPES, LDAPS_PORT } from "./settings";

/** Microsoft Entra Domain Services is an `ActiveDirectory` too. */
export type LdapServerType = (typeof LDAP_SERVER_TYPES)[number];

/** Where a directory is, and where HPCC finds things in it. Distinguished names end in `dc=` parts. */
export interface LdapDirectory {
  /** The host name or address that the directory's certificate bears. */
  readonly host: string;
  /**
   * The port of LDAP over TLS.
   * @default 636
   */
  readonly port?: number;
  /** Which directory it is. */
  readonly serverType: LdapServerType;
  /** The organizational unit in which HPCC keeps its rights, such as `ou=hpcc,dc=example,dc=com`. */
  readonly baseDn: string;
  /** Where the people are, such as `ou=people,dc=example,dc=com`. */
  readonly usersDn: string;
  /**
   * Where the groups are. HPCC adds `HPCCAdmins` there.
   * @default `ou=groups` in `baseDn`
   */
  readonly groupsDn?: string;
}

/** A directory of your own, reached over TLS with its certificate checked. docs/ldap.md says what it must offer. */
export interface Ldap extends LdapDirectory {
  /** In PEM, the root certificate that the directory's own leads to. */
  readonly caCertificate: string;
  /** The login name of the account that HPCC binds with, directly in `usersDn`. It becomes HPCC's first administrator. */
  readonly username: string;
  /** That account's password. It is kept secret. */
  readonly password: string;
}

/** The first release with `ldapTLSValidation`. Earlier ones ignore that key, and accept any certificate. */
export const OLDEST_HPCC_FOR_LDAP = "10.6.6";

/** Why this version of HPCC must not be given a directory, if it must not. */
export function ldapVersionRefusal(version: string): string | undefined {
  if (gte(coerce(version) ?? version, OLDEST_HPCC_FOR_LDAP)) return undefined;
  return `HPCC ${version} cannot check a directory's certificate, so it would send passwords to whoever answers. Use ${OLDEST_HPCC_FOR_LDAP} or later.`;
}

/** The `dc=` parts at the end of a distinguished name. */
export function domainOf(name: string): string {
  return /(?<=^|,)dc=[^,]*(,dc=[^,]*)*$/i.exec(name)?.[0] ?? name;
}

/** Leaves out the password, which would make all the chart's values secret. */
export function directoryOf(ldap: Inputs<Ldap>): Inputs<LdapDirectory> {
  const { host, port, serverType, baseDn, usersDn, groupsDn } = ldap;
  return { host, port, serverType, baseDn, usersDn, groupsDn };
}

/** The Secret with the account's `username` and `password`, and the authority's certificate. */
export const LDAP_SECRET = "hpcc-ldap";
export const LDAP_AUTHORITY_FILE = "ca.crt";
const MOUNT = "ldap";

/** The top-level values that mount that Secret. */
export const LDAP_VALUES: Values = { secrets: { authn: { [MOUNT]: LDAP_SECRET } } };

/** The values that give one entry of `esp` this login. */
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
  // HPCC never checks a session against the directory again, and each use extends it. So there are no sessions: a browser
  // sends the password with each request, and HPCC trusts it for five minutes.
  return { auth: "ldap", ldap, authDomain: { authType: "AuthPerRequestOnly" } };
}
