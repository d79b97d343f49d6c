import type { z } from "zod";
import { access } from "../features/access/settings";
import { backup } from "../features/backup/settings";
import { certificates } from "../features/certificates/settings";
import { cluster } from "../aks/settings";
import { compute } from "../capacity/settings";
import { ecl } from "../features/ecl/settings";
import { engines } from "../capacity/engine-settings";
import { general } from "../settings/general";
import { hpcc } from "../hpcc/settings";
import { landingZones } from "../features/landing-zones/settings";
import { logins } from "../features/logins/settings";
import { network } from "../vnet/settings";
import { storage } from "../storage/settings";

/** The settings under the headings of the reference page. */
export const SETTING_GROUPS = {
  General: general,
  Access: access,
  Logins: logins,
  "Host names and certificates": certificates,
  "Thor, Roxie and nodes": compute,
  "More engines, and service sizes": engines,
  Storage: storage,
  "Backup and restore": backup,
  "Landing zones": landingZones,
  "Code and secrets": ecl,
  HPCC: hpcc,
  Cluster: cluster,
  Network: network,
};

export const SETTINGS = {
  ...general,
  ...access,
  ...logins,
  ...certificates,
  ...compute,
  ...engines,
  ...storage,
  ...backup,
  ...landingZones,
  ...ecl,
  ...hpcc,
  ...cluster,
  ...network,
};

export type SettingName = keyof typeof SETTINGS;

/** Settings once read: checked, in canonical form and with their defaults. */
export type Settings = { readonly [Name in SettingName]: z.output<(typeof SETTINGS)[Name]> };

/** Settings as typed, by the names in docs/settings.md. */
export type SettingsInput = { readonly [Name in SettingName]?: unknown };

export function isSettingName(name: string): name is SettingName {
  return Object.hasOwn(SETTINGS, name);
}
