// Compares the backups' account with what the settings would leave. No update deletes it, but one could abandon it.
import { backupOf } from "./plan";
import { editsOfSubnet, moved } from "../../storage/guard";
import type { Deployed } from "../../state/deployed";
import type { Fault } from "../../util/diagnostics";
import type { Settings } from "../../plan/features";
import { parseResourceId } from "../../util/resource-id";

/** @param secretKeys Settings whose values, present or past, no message may show. */
export function guardBackups(
  settings: Settings,
  deployed: Deployed,
  secretKeys: readonly string[] = [],
): { faults: Fault[]; warnings: string[] } {
  const [account, wanted] = [deployed.backupAccount, backupOf(settings)];
  if (account === undefined) return { faults: [], warnings: [] };
  if (wanted === undefined) {
    const warning =
      `This update ends the backups. Their account ${account.name} stays in Azure, but its password leaves the stack, so keep the outputs backup_account_id and backup_password first. ` +
      "Pulumi refuses until you have run `pulumi state unprotect --all`. To go on with them, set backup again.";
    return { faults: [], warnings: [warning] };
  }
  const edits = new Map(
    [...moved(settings, account.place), ...editsOfSubnet(settings, deployed)].map(({ key, undo }) => [key, undo]),
  );
  const faults: Fault[] = [...edits].map(([key, undo]) => ({
    key,
    message: `It would cut the cluster off from its backups in ${account.name}. Either ${secretKeys.includes(key) ? "undo the edit" : undo}, or make this change in a new stack and restore into that.`,
  }));
  if (account.replication !== wanted.replication && [account.replication, wanted.replication].includes("ZRS"))
    faults.push({
      key: "backup.replication",
      message: `The account ${account.name} is ${account.replication}, and an update cannot add or remove zone redundancy. Set it back.`,
    });
  if (settings.restore_from !== undefined && parseResourceId(settings.restore_from).name.toLowerCase() === account.name)
    faults.push({
      key: "restore_from",
      message:
        "It names this stack's own backups, which `hpcc-aks restore` reads anyway. Remove it, and restore_password.",
    });
  return { faults, warnings: [] };
}
