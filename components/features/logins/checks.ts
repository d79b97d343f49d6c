// Which ways of signing in go together.
import { loginKind } from "./plan";
import type { SettingName } from "../../plan/features";
import { hasQueryService } from "../../capacity/topology";
import { type Check, refuse } from "../../settings/check";

function notBoth(key: SettingName, other: SettingName, why = "Keep one of the two."): Check {
  const isSet = (value: unknown): boolean => value !== undefined && value !== false;
  return (settings) =>
    isSet(settings[key]) && isSet(settings[other]) ? [{ key, message: `${other} is set too. ${why}` }] : [];
}

const HTPASSWD = ["authn_htpasswd", "authn_htpasswd_filename"] as const;

export const LOGIN_CHECKS: readonly Check[] = [
  notBoth("authn_htpasswd_filename", "authn_htpasswd"),
  ...([...HTPASSWD, "authn_ldap", "authn_entra", "query_htpasswd"] as const).map((other) =>
    notBoth("authn_disabled", other),
  ),
  ...[...HTPASSWD, "authn_entra" as const].map((other) => notBoth("authn_ldap", other)),
  notBoth("query_htpasswd", "authn_ldap", "Give those callers a right in the directory instead; see docs/ldap.md."),
  refuse(
    "query_htpasswd",
    (s) => !hasQueryService(s) && s.query_htpasswd !== undefined,
    "The stack has no Roxie, and so no query service. Set aks_enable_roxie, or remove this.",
  ),
  refuse(
    "key_vault_id",
    (s) => s.key_vault_id !== undefined && loginKind(s) !== "generated" && s.backup === undefined,
    "Only a generated password, or the backups' password, can be published. Remove this, or the authn_ setting.",
  ),
];
