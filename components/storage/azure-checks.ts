import { accountOf, existingAccounts, type ExistingStorage } from "./existing-accounts";
import type { Fault } from "../util/diagnostics";
import type { Store } from "../features/landing-zones/plan";
import { devices } from "../chart/planes";

/** @param read Gives a share's `enabledProtocols`, and undefined if Azure has no such share or container. */
export async function existingStorageFaults(
  given: ExistingStorage,
  read: (store: Store) => Promise<{ readonly protocol?: string } | undefined>,
): Promise<Fault[]> {
  const accounts = existingAccounts(given);
  const { resourceGroupName, daliProtocol = "nfs" } = accounts;
  const problems = devices(accounts.dataAccounts.length).map(async (device) => {
    const [accountName, { name }] = [accountOf(accounts, device), device.plane];
    const kind = device.plane.account === "dali" ? "share" : "container";
    const found = await read({ kind, resourceGroupName, accountName, name });
    if (found === undefined)
      return `The group ${resourceGroupName} has no account ${accountName} with a ${kind} named ${name}. Check the names.`;
    const protocol = (found.protocol ?? "SMB").toLowerCase();
    return kind === "share" && protocol !== daliProtocol
      ? `Dali's share uses ${protocol}. Set dali_protocol to ${protocol}.`
      : [];
  });
  return (await Promise.all(problems)).flat().map((message) => ({ key: "existing_storage", message }));
}
