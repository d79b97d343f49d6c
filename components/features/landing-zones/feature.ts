import { PLANES } from "../../chart/planes";
import { publicOnly, warnIfOpen } from "../../settings/check";
import { NOT_TEXT, NOT_TEXT_IN_YAML } from "../../settings/names";
import type { Feature } from "../../shared/feature";
import { existingAccountNames } from "../../storage/existing-accounts";
import { type Diagnostic, errorIf, type Fault, warnings } from "../../util/diagnostics";
import { checkExistingZones } from "./azure-checks";
import { checkZoneEdits, zoneHoldings } from "./holdings";
import { existingZones, hasNewZone, newZones, zoneDevice } from "./plan";
import { LANDING_ZONE_SETTINGS, type LandingZoneSettings } from "./settings";

function entryFaults({ landing_zones: zones }: LandingZoneSettings): Fault[] {
  return Object.entries(zones).flatMap(([name, { size_gb: size, existing, read_only: readOnly }]) => {
    const key = `landing_zones.${name}`;
    const isTaken = name.startsWith("hpcc-") || PLANES.some((plane) => plane.name === name);
    const onlyForNew = "It sizes a new share, and an existing one is never changed. Remove it.";
    const onlyForExisting = "It is for an existing share or container. Remove it, or set existing.";
    return [
      ...errorIf(NOT_TEXT_IN_YAML.test(name), key, NOT_TEXT),
      ...errorIf(isTaken, key, "HPCC keeps this name for a plane of its own. Choose another."),
      ...errorIf(existing !== undefined && size !== undefined, `${key}.size_gb`, onlyForNew),
      ...errorIf(existing === undefined && readOnly === true, `${key}.read_only`, onlyForExisting),
    ];
  });
}

/** ECL Watch's users can delete what is in a landing zone, so none may be one of HPCC's own planes. */
function planesAsZones(settings: LandingZoneSettings): Fault[] {
  const accounts = existingAccountNames(settings);
  const message = "existing_storage mounts this already, as one of HPCC's own planes. Name another share or container.";
  return existingZones(settings)
    .filter(({ store }) => accounts.includes(store.accountName) && PLANES.some(({ name }) => name === store.name))
    .map(({ name }) => ({ key: `landing_zones.${name}.existing`, message }));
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
    (s) => publicOnly("landing_zone_ip_cidr_list", s.landing_zone_ip_cidr_list),
    warnIfOpen("The landing zones are", (s) => s.landing_zone_ip_cidr_list),
    uploadWarnings,
  ],
  azureChecks: { landing_zones: checkExistingZones },
  editChecks: [checkZoneEdits],
  holdings: zoneHoldings,
  people: (s) => [{ key: "landing_zone_users", names: s.landing_zone_users }],
  devices: (s) => [...newZones(s), ...existingZones(s)].map(zoneDevice),
} satisfies Feature<LandingZoneSettings>;
