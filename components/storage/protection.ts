// What every run says about whether the data outlasts a destroy. It is read from the state, which is all that a destroy reads.
import type { StackState } from "../state/stack-state";
import { DATA_LOCK, lockOf, ownAccounts } from "./deployed";
import type { StorageSettings } from "./settings";

function isProtected(state: StackState): boolean {
  const accounts = ownAccounts(state)
    .map((account) => ({ ...account, lock: lockOf(state, account)?.name }))
    // An account with a lock of another name holds something else than planes.
    .filter(({ lock = DATA_LOCK.lockName }) => lock === DATA_LOCK.lockName);
  // The engine does not tell a program what is protected, so without the export only the locks are known.
  return accounts.length > 0 && accounts.every(({ lock, protect = true }) => lock !== undefined && protect);
}

/** @param makesAccounts Whether the stack makes any account for data, besides those that it only mounts. */
export function protectionNotice(settings: StorageSettings, state: StackState, makesAccounts: boolean): string {
  if (!settings.components.includes("storage")) return "This stack keeps no data: components leaves out storage.";
  if (!makesAccounts) return "HPCC's data is protected: this stack never deletes the accounts of existing_storage.";
  const atRisk = settings.existing_storage === undefined ? "it" : "the new landing zones";
  if (!settings.external_storage_desired)
    return `HPCC's data is not protected: pulumi destroy deletes ${atRisk}. To keep ${atRisk}, set external_storage_desired to true and run pulumi up.`;
  return isProtected(state)
    ? "HPCC's data is protected: no destroy deletes it."
    : `HPCC's data is not protected yet: until pulumi up has finished, any pulumi destroy deletes ${atRisk}.`;
}
