// Compares the backups' account with what the settings would leave. No update deletes it, but one could abandon it.
import type { Update } from "../../shared/feature";
import { editsOfGroup } from "../../state/stack-state";
import { deployedAccounts } from "../../storage/deployed";
import { replicationErrors } from "../../storage/losses";
import { type Diagnostic, errorIf, warnings } from "../../util/diagnostics";
import { parseResourceId } from "../../util/resource-id";
import { editsOfSubnet } from "../../vnet/deployed";
import { backupOf } from "./plan";
import type { BackupSettings } from "./settings";

export function guardBackups(settings: BackupSettings, { state, secretKeys }: Update): Diagnostic[] {
  const [account] = deployedAccounts(state, "BackupRepository", "repository", "account");
  const wanted = backupOf(settings);
  if (account === undefined) return [];
  if (wanted === undefined)
    return warnings(
      `This update ends the backups. Their account ${account.name} stays in Azure, but its password leaves the stack, so keep the outputs backup_account_id and backup_password first. ` +
        "Pulumi refuses until you have run `pulumi state unprotect --all`. To go on with them, set backup again.",
    );
  // A new region or prefix replaces both the group and the subnet, and is reported once.
  const edits = [...editsOfGroup(settings, account.group), ...editsOfSubnet(settings, state)];
  const cutOff = [...new Map(edits.map(({ key, undo }) => [key, undo]))].map(([key, undo]) => ({
    key,
    message: `It would cut the cluster off from its backups in ${account.name}. Either ${secretKeys.includes(key) ? "undo the edit" : undo}, or make this change in a new stack and restore into that.`,
  }));
  return [
    ...cutOff,
    ...replicationErrors("backup.replication", [account], wanted.replication),
    ...errorIf(
      parseResourceId(settings.restore_from ?? "").name.toLowerCase() === account.name,
      "restore_from",
      "It names this stack's own backups, which `hpcc-aks restore` reads anyway. Remove it, and restore_password.",
    ),
  ];
}
