import { z } from "zod";
import { cidrs, principals, storeId } from "../../settings/azure-kinds";
import { defaulted, type ValuesOf } from "../../settings/define";
import { isUnset, type Kind, lowerCaseText, mapOf, record, wholeNumber, yesOrNo } from "../../settings/kinds";
import type { StorageSettings } from "../../storage/settings";
import { isMap } from "../../util/values";

/** It names a share too. */
const zoneName = lowerCaseText(
  "a name of 3 to 24 letters, digits and single hyphens that starts with a letter",
  /^(?=.{3,24}$)[a-z][a-z0-9]*(-[a-z0-9]+)*$/,
);

const keys = record({
  size_gb: wholeNumber(1, 102_400).schema.optional(),
  existing: storeId.schema.optional(),
  read_only: yesOrNo.schema.optional(),
});
const zone: Kind<z.output<typeof keys.schema>> = {
  ...keys,
  schema: z
    .unknown()
    // As from an unset shell variable. Read as no value, it would make a new share.
    .refine((typed) => !isMap(typed) || typed.existing === undefined || !isUnset(typed.existing), {
      error: "Its key existing is empty. Give the id, or remove the key to get a new share.",
      abort: true,
    })
    // YAML reads a name with nothing after it as null.
    .transform((typed): unknown => typed ?? {})
    .pipe(keys.schema),
};

export const LANDING_ZONE_SETTINGS = {
  landing_zones: defaulted(
    mapOf(zoneName, zone, 20, `a map from a name to ${zone.takes}`),
    {},
    "More landing zones: new shares for AzCopy, or shares and containers that exist. See [landing zones](landing-zones.md).",
    { effect: "restarts pods" },
  ),
  landing_zone_users: defaulted(
    principals,
    [],
    "Who may copy files to and from the new shares. It opens nothing else.",
  ),
  // A storage firewall holds 400 rules, and a /31 takes two.
  landing_zone_ip_cidr_list: defaulted(cidrs(200), [], "The public addresses that they copy from.", {
    secrecy: "allowed",
  }),
};

export type LandingZoneSettings = StorageSettings & ValuesOf<typeof LANDING_ZONE_SETTINGS>;
