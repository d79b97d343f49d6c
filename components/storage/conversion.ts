import { getStorageAccount, type GetStorageAccountArgs } from "@pulumi/azure-native/storage/getStorageAccount";
import type * as pulumi from "@pulumi/pulumi";
import { ifFound } from "../shared/azure/read-back";
import { failRun } from "../shared/fail-run";

/** For a program that makes the component itself. `deploy` has refused the edit before any resource. */
export async function refuseConversion(
  account: GetStorageAccountArgs,
  sku: string,
  parent: pulumi.Resource,
): Promise<void> {
  const current = (await ifFound(getStorageAccount(account, { parent })))?.sku.name ?? sku;
  if (current === sku) return;
  failRun(
    `replication: ${account.accountName} is ${current}, and cannot become ${sku}. ` +
      `Set it back to ${current.replace(/.*_/, "")}: it is fixed when the accounts are made, because Azure does not convert accounts that serve NFS.`,
  );
}
