// Who owns the stack's applications in Microsoft Entra. An owner can give an application a secret, and sign in as it.
import { z } from "zod";
import type { People, Update } from "../../shared/feature";
import { type Diagnostic, warnings } from "../../util/diagnostics";
import { clusterAdmins } from "./holdings";

/** Whoever may deploy must be able to change an application. Entra takes no group as an owner. */
export function firstOwners(people: People): string[] {
  const owners = [people.deployer, ...clusterAdmins(people)].filter(({ type }) => type !== "Group");
  return [...new Set(owners.map(({ objectId }) => objectId))];
}

/** The owners that each deployed application is to have, by its name in Pulumi. They are the cluster's administrators. */
export async function planOwners(
  update: Update,
): Promise<{ owners: Map<string, string[]>; diagnostics: Diagnostic[] }> {
  const { state, deployer, directory } = update;
  const wanted = firstOwners(update);
  const owners = new Map<string, string[]>();
  const diagnostics: Diagnostic[] = [];
  for (const application of state.find("\\w+/Application", "(.+)", z.object({ owners: z.array(z.string()) }))) {
    const [name = ""] = application.captured;
    const leaving: string[] = [];
    for (const id of application.owners)
      if (!wanted.includes(id) && !(await directory.isInGroups(id, clusterAdmins(update)))) leaving.push(id);
    const staying = application.owners.filter((id) => !leaving.includes(id));
    // Entra would refuse anyone else's change, in the middle of the update.
    const mayChange = application.owners.includes(deployer.objectId);
    owners.set(name, mayChange ? [...new Set([...staying, ...wanted])] : application.owners);
    const remains = (id: string): string =>
      `${id} is no administrator, but still owns the application ${name}, which only an owner may change. Have an owner run pulumi up, or remove them in Microsoft Entra.`;
    diagnostics.push(...warnings(...(mayChange ? [] : leaving.map(remains))));
  }
  return { owners, diagnostics };
}
