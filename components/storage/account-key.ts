import { listStorageAccountKeys } from "@pulumi/azure-native/storage/listStorageAccountKeys";
import * as pulumi from "@pulumi/pulumi";
import { failRun } from "../shared/fail-run";

export function accountKey(
  account: Record<"resourceGroupName" | "accountName", pulumi.Input<string>>,
  parent: pulumi.Resource,
): pulumi.Output<string> {
  return pulumi.secret(account).apply(async (names) => {
    const { keys } = await listStorageAccountKeys(names, { parent }).catch(failRun);
    return keys[0]?.value ?? failRun(`Azure listed no key for ${names.accountName}.`);
  });
}
