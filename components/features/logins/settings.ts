import { z } from "zod";
import { OAUTH2_PROXY_IMAGE } from "../../chart/versions";
import { image, keyVaultId, OBJECT_ID } from "../../settings/azure-kinds";
import { defaulted, optional, secret } from "../../settings/define";
import { line, listOf, lowerCaseText, record, text, unquoted, yesOrNo } from "../../settings/kinds";
import { ldap } from "../ldap/settings";

const htpasswd = { schema: z.string("Give the text of an htpasswd file."), takes: "the text of an htpasswd file" };

const NO_GROUP = "Name at least one security group, by its name or its object id.";
const entra = record({
  groups: z
    .unknown()
    .transform((typed): unknown => typed ?? [])
    .pipe(listOf(text("a security group's name or object id", line(256), unquoted), 100).schema)
    .refine((groups) => groups.length > 0, NO_GROUP),
  client_id: lowerCaseText("an application's client id (a GUID)", OBJECT_ID).schema.optional(),
  image: image(OAUTH2_PROXY_IMAGE.replace("quay.io/", "")).schema.optional(),
});

export const logins = {
  authn_htpasswd_filename: optional(
    text("a file's path", line(1024), unquoted),
    "a generated password",
    "A local htpasswd file of up to 512 KiB that holds the logins. A relative path starts at the project's folder.",
  ),
  authn_htpasswd: secret(
    htpasswd,
    "The logins, in place of a file. A stack's config holds about 1,700; use the file for more.",
  ),
  authn_entra: optional(
    entra,
    "none",
    "Members of these security groups open ECL Watch with their company account. See [sign-in](sign-in.md).",
  ),
  ...ldap,
  query_htpasswd: secret(htpasswd, "More logins, which the query service takes and ECL Watch refuses."),
  authn_disabled: defaulted(yesOrNo, false, "Remove the login from ECL Watch and the query service."),
  credentials_version: defaulted(
    text("up to 64 characters", line(64)),
    "1",
    "Change it to get a new generated password, and a new client secret for log search.",
  ),
  key_vault_id: optional(
    keyVaultId,
    "none",
    "Also publish the generated login, and the backups' password, there. The vault must be in the same subscription. The login stays after a destroy, with no warning, unless `az` may delete it.",
  ),
};
