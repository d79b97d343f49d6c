// The landing zones of a whole deployment.
import type * as pulumi from "@pulumi/pulumi";
import type { AzureReader } from "../../preflight/reader";
import { resourceGroupArgs } from "../../settings/general";
import type { Wiring } from "../../shared/feature";
import { readStore, zonesToMount } from "./azure-checks";
import { LandingZones, type MountedZone } from "./component";
import { hasNewZone, newZones } from "./plan";
import type { LandingZoneSettings } from "./settings";

export interface LandingZoneOutputs {
  /** By the names in `landing_zones`. */
  readonly landing_zone_urls?: pulumi.Output<Record<string, string>>;
}

/** How each existing share or container is mounted. That decides which resources exist, so it is read first. */
export function readZonesToMount(settings: LandingZoneSettings, azure: AzureReader): Promise<MountedZone[]> {
  const zones = zonesToMount(settings).map(async (zone) => {
    const { nfsShare, isHnsEnabled: dataLake } = (await readStore(azure, zone.id)) ?? {};
    return { ...zone, nfsShare, dataLake };
  });
  return Promise.all(zones);
}

export function deployLandingZones(
  { settings, namedIn }: Wiring<LandingZoneSettings>,
  existing: readonly MountedZone[],
  subnetId: pulumi.Input<string>,
  opts: pulumi.ComponentResourceOptions,
): LandingZones | undefined {
  if (!hasNewZone(settings) && existing.length === 0) return undefined;
  const args = {
    ...resourceGroupArgs(settings),
    subnetId,
    inDeployment: true,
    allowedRanges: settings.landing_zone_ip_cidr_list,
    persistent: settings.external_storage_desired,
    replication: settings.storage_replication,
    shares: newZones(settings),
    users: namedIn("landing_zone_users"),
    existing,
  };
  return new LandingZones("zones", args, opts);
}
