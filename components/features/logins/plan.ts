// Who signs in, and how. The chart's values, the outputs and the `deployment` record all follow from this.
import { type LdapDirectory, ldapDirectoryOf } from "../ldap/directory";
import { whereReadable } from "../../settings/read";
import type { Settings } from "../../plan/features";

export interface Login {
  /** Where the passwords of ECL Watch and the query service are kept. */
  readonly kind: "generated" | "htpasswd" | "ldap" | "none";
  /** Whom the `hpcc-aks` command signs in as. */
  readonly username?: string;
  /** With the kind `ldap`. */
  readonly directory?: LdapDirectory;
  /** A proxy in front of ECL Watch takes Microsoft Entra accounts, and checks the passwords too. */
  readonly entra: boolean;
  /** The query service has logins that ECL Watch refuses. */
  readonly queryLogins: boolean;
}

export function loginKind(settings: Settings): Login["kind"] {
  if (settings.authn_disabled) return "none";
  if (settings.authn_ldap !== undefined) return "ldap";
  return (settings.authn_htpasswd ?? settings.authn_htpasswd_filename) === undefined ? "generated" : "htpasswd";
}

export function loginOf(settings: Settings): Login {
  const kind = loginKind(settings);
  return {
    kind,
    ...(kind !== "none" && { username: settings.authn_ldap?.username ?? settings.admin_username }),
    directory: ldapDirectoryOf(settings),
    entra: settings.authn_entra !== undefined,
    // It is usually encrypted, and then it is known to be set.
    queryLogins: whereReadable(() => settings.query_htpasswd !== undefined) ?? true,
  };
}
