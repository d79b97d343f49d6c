// The account that restore_from names must hold backups, and must be able to admit the nodes.
import { type AzureReader, canRead, orPassed } from "../../preflight/reader";
import type { AzureCheck } from "../../shared/feature";
import { errorIf } from "../../util/diagnostics";
import { parseResourceId } from "../../util/resource-id";
import { PASSWORD_KEY, REPOSITORY_CONTAINER } from "./plan";
import type { BackupSettings } from "./settings";

/** Only a subnet of the user's own can have the service endpoint that reaches every region. */
async function mayReachAnyRegion(azure: AzureReader, subnetId: string | undefined): Promise<boolean> {
  if (subnetId === undefined) return false;
  const subnet = (await canRead(azure, subnetId)) ? await azure.get("subnet", subnetId) : undefined;
  return subnet?.serviceEndpoints?.some(({ service }) => service === "Microsoft.Storage.Global") ?? true;
}

export const checkRestoreSource: AzureCheck<BackupSettings> = async (settings, { azure }) => {
  const { restore_from: id, aks_azure_region: region } = settings;
  if (id === undefined || !settings.components.includes("hpcc") || !(await canRead(azure, id))) return [];
  const container = await azure.get("container", `${id}/blobServices/default/containers/${REPOSITORY_CONTAINER}`);
  if (container === undefined) {
    const message = `This subscription has no such account with a container named ${REPOSITORY_CONTAINER}. Give the other stack's output backup_account_id.`;
    return [{ key: "restore_from", value: id, message }];
  }
  if (settings.restore_password === undefined && container.metadata?.[PASSWORD_KEY] === undefined) {
    const message =
      "The account does not record its password, because an earlier release made it. Give its stack's output backup_password, or run `pulumi up` in that stack first.";
    return [{ key: "restore_password", message }];
  }
  const account = await azure.get("account", id);
  // After a failover, `location` still names the region that was lost. A firewall also admits the paired region.
  const regions = [account?.primaryLocation, account?.location, account?.secondaryLocation].filter(Boolean);
  const [home = region] = regions;
  // Azure would refuse to add the node subnet to the account's firewall, but only once the cluster has been built.
  const isOutOfReach =
    ![home, ...regions].includes(region) && !(await mayReachAnyRegion(azure, settings.cluster_subnet_id));
  const message = `The backups are in ${home}, and their firewall must admit the nodes in ${region}. Set aks_azure_region to ${home}, or give a cluster_subnet_id that has the service endpoint Microsoft.Storage.Global.`;
  const passed = `The account ${parseResourceId(id).name} holds backups.`;
  return orPassed(errorIf(isOutOfReach, "restore_from", message, id), passed);
};
