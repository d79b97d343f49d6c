// Landing zones besides the built-in one: each a plane of one device, on a new share or on storage made elsewhere.
import { type Device, PLANES_ROOT } from "../../chart/planes";
import { type Store, storeAt } from "../../storage/existing-accounts";
import { shortHash } from "../../util/digest";
import type { LandingZoneSettings } from "./settings";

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

/** A node keeps a mount as it was made. So another store, or another `readOnly`, gets another claim, and new pods. */
function claimOf(zone: NewZone<unknown> | ExistingZone): string {
  if (!("id" in zone)) return `hpcc-zone-${zone.name}`;
  return `hpcc-mount-${zone.name}-${shortHash(`${zone.id.toLowerCase()} ${String(zone.readOnly)}`, 6)}`;
}

export function zoneDevice(zone: NewZone<unknown> | ExistingZone): Device {
  const { name } = zone;
  const plane = { name, category: "lz", prefix: `${PLANES_ROOT}/landing-zones/${name}`, account: "zone" } as const;
  return { plane, index: 0, claim: claimOf(zone) };
}

const DEFAULT_ZONE_GB = 1024;

const byName = ({ landing_zones: map }: LandingZoneSettings): [string, (typeof map)[string]][] =>
  Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1));

export function newZones(settings: LandingZoneSettings): NewZone[] {
  return byName(settings).flatMap(([name, { size_gb: sizeGb = DEFAULT_ZONE_GB, existing }]) =>
    existing === undefined ? { name, sizeGb } : [],
  );
}

export function existingZones(settings: LandingZoneSettings): (ExistingZone & { store: Store })[] {
  return byName(settings).flatMap(([name, { existing: id, read_only: readOnly = true }]) =>
    id === undefined ? [] : { name, id, readOnly, store: storeAt(id) },
  );
}

export const hasNewZone = (settings: LandingZoneSettings): boolean => newZones(settings).length > 0;
