// The chart's values for each endpoint's login, and how to tell from values whether an ESP has one.
import type { EndpointKind } from "../../chart/endpoints";
import type { Values } from "../../chart/reading";
import { BEHIND_PROXY } from "../../chart/services";
import { LOGIN_FILE, SECRETS } from "../../hpcc/values/spec";
import { LDAP_VALUES, ldapAuthentication } from "../ldap/values";
import type { Login } from "./plan";

/** A second file in the login Secret: everyone in the first, and those who may only run queries. */
export const QUERY_LOGIN_FILE = "queries";

export const PROXY = "eclwatch-microsoft-entra-proxy";
export const PROXY_LABELS = { "app.kubernetes.io/name": PROXY };

const ROOT_RESOURCES = { eclwatch: "SmcAccess", queries: "WsEclAccess" };

/** For an entry of `esp`. */
export function authentication({ kind, directory, entra, queryLogins }: Login, endpoint: EndpointKind): Values {
  if (kind === "none") return { auth: "none" };
  if (directory) return ldapAuthentication(directory);
  if (entra && endpoint === "eclwatch") {
    // Needed: an old pod keeps its label, and would read the new config, with no login, if its container restarted.
    const ingress = [{ from: [{ podSelector: { matchLabels: PROXY_LABELS } }] }];
    return { auth: "none", labels: { server: BEHIND_PROXY }, service: { ingress } };
  }
  const file = queryLogins && endpoint === "queries" ? QUERY_LOGIN_FILE : LOGIN_FILE;
  const manager = {
    name: "HTPasswdSecMgr",
    type: "HTPasswdSecurityManager",
    htpasswdFile: `/opt/HPCCSystems/secrets/esp/${LOGIN_FILE}/${file}`,
    libName: "/opt/HPCCSystems/lib/libhtpasswdSecurity.so",
    instanceFactoryName: "createInstance",
    root_access: { resource: ROOT_RESOURCES[endpoint], required: "Read", description: "Base access" },
  };
  return { auth: "htpasswdSecMgr", authNZ: { htpasswdSecMgr: manager } };
}

/** For the top level. The chart mounts the category `authn` for LDAP only. */
export function loginSecrets({ kind }: Login): Values {
  if (kind === "none") return {};
  return kind === "ldap" ? LDAP_VALUES : { secrets: { esp: { [LOGIN_FILE]: SECRETS.login } } };
}
