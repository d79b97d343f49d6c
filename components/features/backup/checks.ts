import { BACKUP_DEFAULTS, overdueHours } from "./plan";
import type { Fault } from "../../util/diagnostics";
import type { Settings } from "../../plan/features";
import { clockTime, runningTimes } from "../schedule/week";
import { type Check, together } from "../../settings/check";

function whileRunning(settings: Settings): Fault[] {
  const { backup, aks_schedule: schedule } = settings;
  if (backup === undefined || schedule === undefined || overdueHours(settings) < Infinity) return [];
  const time = `${clockTime(backup.time ?? BACKUP_DEFAULTS.time)} (${backup.time_zone ?? "UTC"})`;
  const message = `At ${time}, aks_schedule has the cluster stopped, all year or for half of it. Give a time and time_zone at which it runs: ${runningTimes(schedule)}.`;
  return [{ key: "backup.time", message }];
}

export const BACKUP_CHECKS: readonly Check[] = [whileRunning, ...together("restore_from", "restore_password")];

export function backupWarnings({ backup, key_vault_id }: Settings): string[] {
  if (backup === undefined || key_vault_id !== undefined) return [];
  return [
    "The backups' password is only in this stack's state, and they cannot be read without it. " +
      "Keep a copy elsewhere (`pulumi stack output backup_password --show-secrets`), or set key_vault_id.",
  ];
}
