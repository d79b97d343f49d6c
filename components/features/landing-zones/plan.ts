// Landing zones besides the built-in one: each a plane of one device, on a new share or on storage made elsewhere.
import { type Device, PLANES_ROOT } from "../../chart/planes";
import { shortHash } from "../../util/digest";
import type { LandingZoneSettings } from "./settings";

export const DEFAULT_ZONE_GB = 1024;

export interface NewZone<Gigabytes = number> {
  /** The name of its plane and its share: 3 to 24 lower-case letters, digits and hyphens. */
  readonly name: string;
  /** A ceiling: the share is billed by use. */
  readonly sizeGb: Gigabytes;
}

export interface ExistingZone {
  /** The name of its plane. */
  readonly name: string;
  /** The resource id of a share or a container. */
  readonly id: string;
  /** Mount it so that HPCC cannot write to it. */
  readonly readOnly: boolean;
}

export type Zone = NewZone | ExistingZone;

export function isNew(zone: Zone): zone is NewZone {
  return !("id" in zone);
}

export function isExisting(zone: Zone): zone is ExistingZone {
  return "id" in zone;
}

/** A node keeps a mount as it was made. So another store, or another `readOnly`, gets another claim, and new pods. */
function claimOf(zone: NewZone<unknown> | ExistingZone): string {
  if (!("id" in zone)) return `hpcc-zone-${zone.name}`;
  return `hpcc-mount-${zone.name}-${shortHash(`${zone.id.toLowerCase()} ${String(zone.readOnly)}`, 6)}`;
}

export function zoneDevice(zone: NewZone<unknown> | ExistingZone): Device {
  const { name } = zone;
  return {
    plane: { name, category: "lz", prefix: `${PLANES_ROOT}/landing-zones/${name}`, account: "zone" },
    index: 0,
    claim: claimOf(zone),
  };
}

/** The new shares first, as `LandingZones` has them, and each kind by name. */
export function zonesOf({ landing_zones: map }: LandingZoneSettings): Zone[] {
  return Object.entries(map)
    .sort(([a, first], [b, second]) => Number("existing" in first) - Number("existing" in second) || (a < b ? -1 : 1))
    .map(([name, { size_gb: sizeGb = DEFAULT_ZONE_GB, existing: id, read_only: readOnly = true }]) =>
      id === undefined ? { name, sizeGb } : { name, id, readOnly },
    );
}

export const hasNewZone = (settings: LandingZoneSettings): boolean => zonesOf(settings).some(isNew);
