import { DEFAULT_REPLICATION } from "../settings/defaults";
import { isNew } from "../features/landing-zones/plan";
import { DEFAULT_DATA_ACCOUNTS } from "../chart/planes";
import type { SettingName, Settings } from "../plan/features";
import { zonesOf } from "../capacity/topology";
import { type Check, refuse } from "../settings/check";

function newAccountsOnly(key: SettingName, isSet: (settings: Settings) => boolean): Check {
  return refuse(
    key,
    (s) => s.existing_storage !== undefined && isSet(s),
    "It shapes new accounts, and with existing_storage none is made. Remove it.",
  );
}

export const STORAGE_CHECKS: readonly Check[] = [
  newAccountsOnly("enable_premium_storage", (s) => s.enable_premium_storage),
  newAccountsOnly(
    "storage_replication",
    (s) => s.storage_replication !== DEFAULT_REPLICATION && !zonesOf(s).some(isNew),
  ),
  newAccountsOnly("storage_data_accounts", (s) => s.storage_data_accounts !== DEFAULT_DATA_ACCOUNTS),
  newAccountsOnly("infrastructure_pipeline_subnet_ids", (s) => s.infrastructure_pipeline_subnet_ids.length > 0),
];
