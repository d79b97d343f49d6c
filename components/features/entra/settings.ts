import { z } from "zod";
import { image, OBJECT_ID } from "../../settings/azure-kinds";
import { optional, type ValuesOf } from "../../settings/define";
import { line, listOf, lowerCaseText, record, text, unquoted } from "../../settings/kinds";
import type { LoginSettings } from "../logins/settings";
import type { RegistrySettings } from "../registry/settings";

/** The Alpine variant, for its shell. */
export const OAUTH2_PROXY_IMAGE = "quay.io/oauth2-proxy/oauth2-proxy:v7.15.5-alpine";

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

export const ENTRA_SETTINGS = {
  authn_entra: optional(
    entra,
    "none",
    "Members of these security groups open ECL Watch with their company account. See [sign-in](sign-in.md).",
    { effect: "restarts pods" },
  ),
};

export type EntraSettings = LoginSettings & RegistrySettings & ValuesOf<typeof ENTRA_SETTINGS>;
