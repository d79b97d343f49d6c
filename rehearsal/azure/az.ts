// Stands in for the few `az` commands that a deployment runs or advises.
import { parseArgs } from "node:util";
import type { Program } from "../plugins/switchboard";
import type { Azure } from "./azure";
import { idOf } from "./catalog";
import { requireStorageEndpoint } from "./rules/storage";

const KIND_OF_TOPIC: Record<string, string> = {
  aks: "ManagedCluster",
  "storage account network-rule": "StorageAccount",
};

const RANGES = "api-server-authorized-ip-ranges";

/** az spells two of Resource Manager's names in its own way: Azure/azure-cli, src/azure-cli/azure/cli/command_modules/acs. */
function inAzsWords(shown: unknown): string {
  return JSON.stringify(shown).replaceAll('"vnetSubnetID"', '"vnetSubnetId"').replaceAll("IPRanges", "IpRanges");
}

export function az(azure: Azure): Program {
  return async ({ args, write }) => {
    const options = Object.fromEntries(
      ["account-name", "resource-group", "subscription", "subnet", "output", "name", "vault-name", "ids", RANGES].map(
        (name) => [name, { type: "string" as const }],
      ),
    );
    const { values, positionals } = parseArgs({
      args: args.filter((arg) => arg !== "--yes"),
      options,
      allowPositionals: true,
    });
    const [verb, topic] = [positionals.at(-1), positionals.slice(0, -1).join(" ")];
    if (topic === "keyvault secret") {
      const secret = azure
        .all("Secret")
        .find(({ body }) => body.vaultName === values["vault-name"] && body.secretName === values.name);
      if (verb !== "delete" || !secret)
        throw new Error("(SecretNotFound) The rehearsal's az deletes secrets that exist, and no more.");
      await azure.delete(secret.id);
      return 0;
    }
    if (verb === "delete" && ["resource", "role assignment", "lock", "group"].includes(topic)) {
      await azure.delete(values.ids ?? idOf("ResourceGroup", { resourceGroupName: values.name }));
      return 0;
    }
    if (topic === "aks" && verb === "list") {
      write("stdout", inAzsWords(azure.all("ManagedCluster").map((cluster) => azure.view(cluster))));
      return 0;
    }
    const kind = KIND_OF_TOPIC[topic];
    if (!kind) throw new Error(`The rehearsal's az does not know "${positionals.join(" ")}".`);
    const { "resource-group": resourceGroupName, "account-name": accountName } = values;
    // Accounts' names are unique, so `az storage` finds the group by itself.
    const named = azure.all("StorageAccount").find(({ id }) => id.endsWith(`/${String(accountName)}`));
    const id =
      resourceGroupName === undefined && named
        ? named.id
        : idOf(kind, { resourceGroupName, resourceName: values.name, accountName });
    if (!azure.get(id)) throw new Error(`(ResourceNotFound) ${id} was not found.`);
    const subnet = String(values.subnet).toLowerCase();
    if (verb === "add") {
      requireStorageEndpoint(azure, subnet);
      (azure.require("StorageAccount", id).computed.admitted ??= {})[subnet] = azure.require(
        "Subnet",
        subnet,
      ).computed.shown.resourceGuid;
    } else if (verb === "remove")
      Reflect.deleteProperty(azure.require("StorageAccount", id).computed.admitted ?? {}, subnet);
    else if (verb === "show") write("stdout", inAzsWords(azure.view(azure.require("ManagedCluster", id))));
    else if (verb === "update") {
      // az reads the cluster, and writes it back with the one change.
      const { body } = azure.require("ManagedCluster", id);
      const access = { ...body.apiServerAccessProfile, authorizedIPRanges: String(values[RANGES]).split(",") };
      await azure.put("ManagedCluster", { ...body, apiServerAccessProfile: access });
    } else if (verb === "delete") await azure.delete(id);
    else if (verb === "stop" || verb === "start")
      azure.require("ManagedCluster", id).computed.shown.powerState = { code: verb === "stop" ? "Stopped" : "Running" };
    else throw new Error(`The rehearsal's az does not know "${positionals.join(" ")}".`);
    return 0;
  };
}
