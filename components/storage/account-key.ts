import { listStorageAccountKeysOutput, type ListStorageAccountKeysOutputArgs } from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";

export function accountKey(account: ListStorageAccountKeysOutputArgs, parent: pulumi.Resource): pulumi.Output<string> {
  return pulumi.secret(listStorageAccountKeysOutput(account, { parent })).apply(({ keys: [first] }) => {
    if (first === undefined) throw new Error("Azure listed no key for Dali's storage account.");
    return first.value;
  });
}
