import { notBoth, together } from "../../settings/check";
import type { Feature } from "../../shared/feature";
import type { Fault } from "../../util/diagnostics";
import { domainOf, ldapVersionRefusal } from "./directory";
import { LDAP_SETTINGS, type LdapSettings } from "./settings";

function oneDomain({ authn_ldap: directory }: LdapSettings): Fault[] {
  if (directory === undefined) return [];
  const domain = domainOf(directory.base_dn);
  return (["users_dn", "groups_dn"] as const)
    .filter((key) => domainOf(directory[key] ?? domain) !== domain)
    .map((key) => ({
      key: `authn_ldap.${key}`,
      value: directory[key],
      message: `HPCC works in one domain, and base_dn is in ${domain}. Give a name that ends in that.`,
    }));
}

export const ldap = {
  title: "LDAP",
  settings: LDAP_SETTINGS,
  checks: [
    together("authn_ldap", "authn_ldap_password"),
    notBoth("authn_disabled", "authn_ldap"),
    notBoth("authn_ldap", "authn_htpasswd"),
    notBoth("authn_ldap", "authn_htpasswd_filename"),
    notBoth("query_htpasswd", "authn_ldap", "Give those callers a right in the directory instead; see docs/ldap.md."),
    oneDomain,
  ],
  planChecks: [
    // The image's version decides, since every chart passes the keys on.
    (s, { hpccVersion }) => {
      const message = s.authn_ldap && ldapVersionRefusal(hpccVersion);
      return message === undefined ? [] : [{ key: "authn_ldap", message }];
    },
  ],
  releaseArgs({ settings: { authn_ldap: given }, inputs: { authn_ldap_password: password = "" } }) {
    if (given === undefined) return {};
    const {
      server,
      server_type: serverType,
      base_dn: baseDn,
      users_dn: usersDn,
      groups_dn: groupsDn,
      username,
    } = given;
    const directory = { ...server, serverType, baseDn, usersDn, groupsDn };
    return { login: { ldap: { ...directory, caCertificate: given.ca_certificate, username, password } } };
  },
} satisfies Feature<LdapSettings>;
