import { devices } from "../chart/planes";
import { type AzureResources, idIn, orPassed } from "../preflight/reader";
import type { Surroundings } from "../shared/feature";
import type { Diagnostic } from "../util/diagnostics";
import { accountOf, existingAccounts } from "./existing-accounts";
import type { StorageSettings } from "./settings";

export async function checkExistingStorage(
  { existing_storage: given }: StorageSettings,
  { azure }: Surroundings,
): Promise<readonly Diagnostic[]> {
  if (given === undefined) return [];
  const accounts = existingAccounts(given);
  const { resourceGroupName: group, daliProtocol = "nfs" } = accounts;
  const problems = devices(accounts.dataAccounts.length).map(async (device) => {
    const account = accountOf(accounts, device);
    const { name } = device.plane;
    const kind = device.plane.account === "dali" ? "share" : "container";
    const path = `${kind === "share" ? "file" : "blob"}Services/default/${kind}s/${name}`;
    const found: AzureResources["share"] | undefined = await azure.get(
      kind,
      await idIn(azure, group, `Storage/storageAccounts/${account}/${path}`),
    );
    if (found === undefined)
      return `The group ${group} has no account ${account} with a ${kind} named ${name}. Check the names.`;
    const protocol = (found.enabledProtocols ?? "SMB").toLowerCase();
    return kind === "share" && protocol !== daliProtocol
      ? `Dali's share uses ${protocol}. Set dali_protocol to ${protocol}.`
      : [];
  });
  const errors = (await Promise.all(problems)).flat().map((message) => ({ key: "existing_storage", message }));
  return orPassed(errors, `The accounts in ${group} hold every share and container.`);
}
