import { notBoth, together } from "../../settings/check";
import type { Feature } from "../../shared/feature";
import { NO_OUTPUTS } from "../../state/stack-state";
import { errorIf, errorsIn, type Fault } from "../../util/diagnostics";
import { domainOf, ldapVersionRefusal } from "./directory";
import { LDAP_SETTINGS, type LdapSettings } from "./settings";

function oneDomain({ authn_ldap: directory }: LdapSettings): Fault[] {
  if (directory === undefined) return [];
  const domain = domainOf(directory.base_dn);
  const message = `HPCC works in one domain, and base_dn is in ${domain}. Give a name that ends in that.`;
  return (["users_dn", "groups_dn"] as const).flatMap((key) =>
    errorIf(domainOf(directory[key] ?? domain) !== domain, `authn_ldap.${key}`, message, directory[key]),
  );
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
  // The image's version decides, because every chart passes the keys on.
  planChecks: [(s, { hpccVersion }) => errorsIn("authn_ldap", s.authn_ldap && ldapVersionRefusal(hpccVersion))],
  holdings: (s, { state }) =>
    state.find("HpccRelease/Secret", "hpcc-ldap", NO_OUTPUTS).map(() => ({
      restsOn: { authn_ldap: s.authn_ldap !== undefined },
      loss: { harm: "notice", what: "removes the logins of everyone in the LDAP directory, and signs them out" },
    })),
  releaseArgs({ settings: { authn_ldap: given }, inputs: { authn_ldap_password: password = "" } }) {
    if (given === undefined) return {};
    const { server, server_type: serverType, ca_certificate: caCertificate, username } = given;
    const names = { baseDn: given.base_dn, usersDn: given.users_dn, groupsDn: given.groups_dn };
    return { login: { ldap: { ...server, serverType, ...names, caCertificate, username, password } } };
  },
} satisfies Feature<LdapSettings>;
