import type { Fault } from "../../util/diagnostics";
import { hpccVersionIn } from "../../chart/hpcc-version";
import { domainOf, ldapVersionRefusal } from "./directory";
import type { Settings } from "../../plan/features";
import { type Check, together } from "../../settings/check";

function oneDomain({ authn_ldap: directory }: Settings): Fault[] {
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

export const LDAP_CHECKS: readonly Check[] = [...together("authn_ldap", "authn_ldap_password"), oneDomain];

/** The image decides, since every chart passes the keys on. */
export function ldapVersionCheck(chartVersion: string): Check {
  return (settings) => {
    if (settings.authn_ldap === undefined) return [];
    const ours = hpccVersionIn({ global: { image: settings.hpcc_image } }, chartVersion);
    const { version } = hpccVersionIn(settings.helm_values, ours.version);
    const message = ldapVersionRefusal(version);
    return message === undefined ? [] : [{ key: "authn_ldap", message }];
  };
}
