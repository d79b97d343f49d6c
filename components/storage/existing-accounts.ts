// The accounts that `existing_storage` names.
import type { Device } from "../chart/planes";
import type { StorageSettings } from "./settings";

export type ExistingStorage = NonNullable<StorageSettings["existing_storage"]>;

interface Accounts {
  readonly daliAccount: string;
  readonly servicesAccount: string;
  readonly dataAccounts: readonly string[];
}

export function existingAccounts(
  given: ExistingStorage,
): Accounts & { readonly resourceGroupName: string; readonly daliProtocol?: "nfs" | "smb" } {
  return {
    resourceGroupName: given.resource_group,
    daliAccount: given.dali_account,
    daliProtocol: given.dali_protocol,
    servicesAccount: given.services_account,
    dataAccounts: given.data_accounts,
  };
}

export function existingAccountNames({ existing_storage: given }: StorageSettings): string[] {
  return given ? [...new Set([given.dali_account, given.services_account, ...given.data_accounts])] : [];
}

export function accountOf({ daliAccount, servicesAccount, dataAccounts }: Accounts, { plane, index }: Device): string {
  if (plane.account === "data") return String(dataAccounts[index]);
  return plane.account === "dali" ? daliAccount : servicesAccount;
}
