import { PLANES } from "../../chart/planes";
import { publicOnly } from "../../settings/check";
import { NOT_TEXT, NOT_TEXT_IN_YAML } from "../../settings/names";
import type { Feature } from "../../shared/feature";
import { existingAccountNames } from "../../storage/existing-accounts";
import { storeAt } from "../../storage/stores";
import { type Diagnostic, type Fault, warnings } from "../../util/diagnostics";
import { checkExistingZones } from "./azure-checks";
import { guardZoneAccess, guardZoneData } from "./guard";
import { hasNewZone, isExisting, zoneDevice, zonesOf } from "./plan";
import { LANDING_ZONE_SETTINGS, type LandingZoneSettings } from "./settings";

function entryFaults({ landing_zones: zones }: LandingZoneSettings): Fault[] {
  return Object.entries(zones).flatMap(([name, { size_gb: size, existing, read_only: readOnly }]) => {
    const problems: [broken: boolean, path: string, message: string][] = [
      [NOT_TEXT_IN_YAML.test(name), "", NOT_TEXT],
      [
        name.startsWith("hpcc-") || PLANES.some((plane) => plane.name === name),
        "",
        "HPCC keeps this name for a plane of its own. Choose another.",
      ],
      [
        existing !== undefined && size !== undefined,
        ".size_gb",
        "It sizes a new share, and an existing one is never changed. Remove it.",
      ],
      [
        existing === undefined && readOnly === true,
        ".read_only",
        "It is for an existing share or container. Remove it, or set existing.",
      ],
    ];
    return problems.flatMap(([broken, path, message]) =>
      broken ? { key: `landing_zones.${name}${path}`, message } : [],
    );
  });
}

/** ECL Watch's users can delete what is in a landing zone. */
function planesAsZones(settings: LandingZoneSettings): Fault[] {
  const accounts = existingAccountNames(settings);
  return zonesOf(settings)
    .filter(isExisting)
    .filter(
      ({ id }) => accounts.includes(storeAt(id).accountName) && PLANES.some(({ name }) => name === storeAt(id).name),
    )
    .map(({ name }) => ({
      key: `landing_zones.${name}.existing`,
      message: "existing_storage mounts this already, as one of HPCC's own planes. Name another share or container.",
    }));
}

function uploadWarnings(settings: LandingZoneSettings): Diagnostic[] {
  const keys = ["landing_zone_users", "landing_zone_ip_cidr_list"] as const;
  const set = keys.filter((key) => settings[key].length > 0);
  if (!hasNewZone(settings))
    return warnings(...set.map((key) => `${key} has no effect: landing_zones has no new share.`));
  return warnings(set.length === 1 && `AzCopy reaches a landing zone only with both ${keys.join(" and ")}.`);
}

export const landingZones = {
  title: "Landing zones",
  settings: LANDING_ZONE_SETTINGS,
  checks: [
    entryFaults,
    planesAsZones,
    (s) => s.landing_zone_ip_cidr_list.flatMap((range) => publicOnly("landing_zone_ip_cidr_list", range)),
    uploadWarnings,
  ],
  azureChecks: { landing_zones: checkExistingZones },
  guard: async (settings, update) => [...guardZoneData(settings, update), ...(await guardZoneAccess(settings, update))],
  people: (s) => [{ key: "landing_zone_users", names: s.landing_zone_users }],
  devices: (s) => zonesOf(s).map(zoneDevice),
} satisfies Feature<LandingZoneSettings>;
