// Whether the subscription has registered the resource providers that a deployment calls.
import { z } from "zod";
import { providerPath } from "../../clients/azure/session";
import type { Facts } from "./facts";
import { failed, type Finding, orOk } from "./finding";

const ALWAYS = ["ContainerService", "Compute", "Network", "Storage", "ManagedIdentity"];
const BY_FEATURE: Readonly<Record<string, readonly string[]>> = {
  monitoring: ["OperationalInsights", "OperationsManagement", "Insights", "Monitor"],
  schedule: ["Logic"],
  key_vault: ["KeyVault"],
};

const provider = z.object({ registrationState: z.string().default("unknown") });

export async function checkProviders(facts: Facts): Promise<readonly Finding[]> {
  const session = await facts.session();
  const optional = (await facts.wanted("features")).flatMap((feature) => BY_FEATURE[feature] ?? []);
  const needed = [...ALWAYS, ...optional].map((name) => `Microsoft.${name}`);
  const problems = needed.map(async (name) => {
    const { registrationState: state } = await session.azure.get(providerPath(session, name), "providers", provider);
    const remedy = `az provider register --subscription ${session.subscription} --namespace ${name} --wait`;
    return state === "Registered" ? [] : [failed(`${name} is ${state}. Run \`${remedy}\`.`)];
  });
  return orOk((await Promise.all(problems)).flat(), `All ${needed.length} resource providers are registered.`);
}
