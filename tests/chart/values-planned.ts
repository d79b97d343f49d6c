import { capacityFor } from "../../components/plan/feature-pods";
import { plannedValues } from "../../components/plan/values";
import { readSettings } from "../../components/settings/read";
import { NEWEST_HPCC } from "../../components/chart/versions";
import { REQUIRED } from "../settings";

/** The planned values, whether or not a check would refuse them. */
export function plannedFor(helm_values: unknown, more = {}) {
  const { settings } = readSettings({ ...REQUIRED, helm_values, ...more });
  const { capacity } = capacityFor(settings, { version: NEWEST_HPCC });
  return JSON.parse(JSON.stringify(plannedValues(settings, capacity, { version: NEWEST_HPCC })));
}
