// Resource Manager's template deployments, as far as agent pools and secrets whose expressions are whole parameters.
import { isMap, type Json } from "../world";
import { refuse } from "./rules/rule";
import type { Bodies } from "./shapes";

/** What a deployment writes, each as its kind and the inputs that the provider would take for it. */
export function writtenByTemplate({ resourceGroupName, properties }: Bodies["Deployment"]): [string, Json][] {
  const { mode, template, parameters = {} } = properties;
  refuse(mode !== "Incremental", "DeploymentWouldEmptyGroup", "Complete mode deletes all that the template omits.");
  refuse(
    String(Object.keys(template.parameters ?? {}).sort()) !== String(Object.keys(parameters).sort()),
    "InvalidTemplate",
    "The parameters given are not those that the template declares.",
  );
  const evaluate = (value: unknown): unknown => {
    if (isMap(value)) return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, evaluate(part)]));
    if (typeof value !== "string" || !value.startsWith("[")) return value;
    const parameter = parameters[/^\[parameters\('(\w+)'\)\]$/.exec(value)?.[1] ?? ""];
    refuse(!parameter, "InvalidTemplate", `${value} names no parameter.`);
    return parameter?.value;
  };
  return template.resources.map(({ type, apiVersion, name, tags, properties: content }) => {
    const [parent, child] = String(evaluate(name)).split("/");
    if (type === "Microsoft.ContainerService/managedClusters/agentPools")
      return [
        "AgentPool",
        { ...(evaluate(content) as Json), resourceGroupName, resourceName: parent, agentPoolName: child },
      ];
    if (type !== "Microsoft.KeyVault/vaults/secrets")
      throw new Error(`The simulated Azure does not deploy ${type} from a template.`);
    // As from 27 February 2027: Azure/azure-cli#34020.
    refuse(apiVersion < "2026-02-01", "InvalidApiVersionParameter", `Key Vault's API ${apiVersion} is retired.`);
    const place = { resourceGroupName, vaultName: parent, secretName: child };
    return ["Secret", { ...place, tags: evaluate(tags), properties: evaluate(content) }];
  });
}
