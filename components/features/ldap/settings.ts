// A directory's address, names and certificates, in the forms that HPCC's LDAP code reads.
import { secretText } from "../../settings/azure-kinds";
import { optional, secret, type ValuesOf } from "../../settings/define";
import { type Kind, oneOf, record, scalar, text } from "../../settings/kinds";
import { certificates, isRoot } from "../../settings/pem";
import type { LoginSettings } from "../logins/settings";

export const LDAPS_PORT = 636;
/** Plain LDAP, and the same for Active Directory's global catalog. */
const PLAIN_PORTS = [389, 3268];
const ADDRESS = /^(?:ldaps:\/\/)?([a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?)(?::(\d{1,5}))?\/?$/;

function addressFault(typed: string): string | undefined {
  const [, host = "", port] = ADDRESS.exec(typed.toLowerCase()) ?? [];
  if (/^ldap:\/\//i.test(typed) || PLAIN_PORTS.includes(Number(port)))
    return `That is plain LDAP, and HPCC has no StartTLS. LDAP over TLS is usually on port ${LDAPS_PORT}.`;
  if (/^\d.*-/.test(host))
    return "HPCC reads a name that starts with a digit and holds a hyphen as a range of addresses.";
  return undefined;
}

export const directoryAddress = scalar(
  "the host name that the directory's certificate bears, such as `ldap.example.com` or `ldap.example.com:636`",
  (typed) => {
    const [, host, digits = LDAPS_PORT] = ADDRESS.exec(typed.toLowerCase()) ?? [];
    const port = Number(digits);
    return host === undefined || port < 1 || port > 65535 || addressFault(typed) ? undefined : { host, port };
  },
  addressFault,
);

/** HPCC splits a name at every comma, and puts it unescaped into YAML, XML and access rules. */
const PART = String.raw`(ou|cn|o|dc)=[\p{L}\p{N}_.-]+( [\p{L}\p{N}_.-]+)*`;

/** @param first What it must start with. */
export function distinguishedName(takes: string, first = ""): Kind<string> {
  const pattern = new RegExp(`^(?=${first})(?=.{1,500}$)(${PART},)*dc=[a-z0-9-]+$`, "u");
  return scalar(
    takes,
    (typed) => {
      // HPCC looks for `ou=` and `dc=` in lower case, and compares names as text.
      const name = typed.toLowerCase().replace(/\s*([,=])\s*/g, "$1");
      return pattern.test(name) ? name : undefined;
    },
    (typed) =>
      /[^\p{L}\p{N}\s_.,=-]/u.test(typed)
        ? "HPCC takes only letters, digits, spaces and `_.-` in its parts."
        : undefined,
  );
}

/** OpenSSL trusts no chain that ends short of a root. */
export const authorities = certificates(
  "Set it with `pulumi config set --path authn_ldap.ca_certificate < ca.pem`.",
  (found) =>
    found.some(isRoot)
      ? found
      : "It holds no root certificate. Add that of the authority at the top of the directory's chain.",
);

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
