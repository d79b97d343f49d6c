// A team's own directory, which holds ECL Watch's logins and each person's rights.
import coerce from "semver/functions/coerce";
import gte from "semver/functions/gte";
import type { Inputs } from "../../shared/inputs";
import type { LDAP_SERVER_TYPES } from "./settings";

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
export function directoryOf({
  host,
  port,
  serverType,
  baseDn,
  usersDn,
  groupsDn,
}: Inputs<Ldap>): Inputs<LdapDirectory> {
  return { host, port, serverType, baseDn, usersDn, groupsDn };
}
