// Accounts, shares and containers that were made elsewhere, as the settings name them.
import type * as pulumi from "@pulumi/pulumi";
import type { Device } from "../chart/planes";
import { parseResourceId } from "../util/resource-id";
import type { StorageSettings } from "./settings";

export function existingAccounts(given: NonNullable<StorageSettings["existing_storage"]>): ExistingAccounts<string> {
  return {
    resourceGroupName: given.resource_group,
    daliAccount: given.dali_account,
    daliProtocol: given.dali_protocol,
    servicesAccount: given.services_account,
    dataAccounts: given.data_accounts,
  };
}

/** The part of `existing_storage` that names accounts. */
export type NamedAccounts = Readonly<Record<"dali_account" | "services_account", string>> & {
  readonly data_accounts: readonly string[];
};

export function existingAccountNames({ existing_storage: given }: { existing_storage?: NamedAccounts }): string[] {
  return given ? [...new Set([given.dali_account, given.services_account, ...given.data_accounts])] : [];
}

export function accountOf(accounts: ExistingAccounts, { plane, index }: Device): string {
  if (plane.account === "data") return String(accounts.dataAccounts[index]);
  return plane.account === "dali" ? accounts.daliAccount : accounts.servicesAccount;
}

export interface Store {
  readonly kind: "share" | "container";
  readonly resourceGroupName: string;
  readonly accountName: string;
  readonly name: string;
}

export function storeAt(id: string): Store {
  const { resourceGroup, name: account } = parseResourceId(id);
  const [service = "", , , name = ""] = id.toLowerCase().split("/").slice(-4);
  const kind = service === "blobservices" ? "container" : "share";
  return { kind, resourceGroupName: resourceGroup, accountName: account.toLowerCase(), name };
}

/** Accounts in the standard layout, in the node subnet's subscription. */
export interface ExistingAccounts<Text = pulumi.Input<string>> {
  /** The group that holds them all. */
  readonly resourceGroupName: Text;
  /** The account with the share `dali`. */
  readonly daliAccount: string;
  /**
   * What that share speaks.
   * @default "nfs"
   */
  readonly daliProtocol?: "nfs" | "smb";
  /** The account with the containers `dll`, `sasha`, `debug` and `mydropzone`. */
  readonly servicesAccount: string;
  /** Each with a container `data`, in the order that the data was striped. */
  readonly dataAccounts: readonly string[];
}
