import { getDirectoryObject, getGroup, getUser } from "@pulumi/azuread";
import type { Fault } from "../../util/diagnostics";
import { OBJECT_ID } from "../../settings/azure-kinds";
import type { Settings } from "../../plan/features";
import type { Principal, PrincipalType } from "../../shared/contracts";
import { viaEntra } from "../options";

const TYPES: readonly PrincipalType[] = ["User", "Group", "ServicePrincipal"];

interface Resolved {
  readonly principals: Principal[];
  readonly faults: Fault[];
}

export type People = { readonly deployer: Principal } & Record<
  "admins" | "users" | "viewers" | "owners" | "copiers" | "entraGroups",
  readonly Principal[]
>;

/** Everyone whom the settings name. */
export async function resolvePeople(
  settings: Settings,
  deployer: Principal,
): Promise<{ people: People; faults: Fault[] }> {
  const list = (
    key: "cluster_admins" | "cluster_users" | "cluster_viewers" | "resource_owners" | "landing_zone_users",
  ): Promise<Resolved> => resolvePrincipals(key, settings[key], deployer);
  const resolved = await Promise.all([
    resolvePrincipals("my_azure_id", settings.my_azure_id === undefined ? [] : [settings.my_azure_id], deployer),
    list("cluster_admins"),
    list("cluster_users"),
    list("cluster_viewers"),
    list("resource_owners"),
    list("landing_zone_users"),
    resolveGroups("authn_entra.groups", settings.authn_entra?.groups ?? []),
  ]);
  const [first, admins, users, viewers, owners, copiers, groups] = resolved;
  const people = {
    deployer,
    admins: [...first.principals, ...admins.principals],
    users: users.principals,
    viewers: viewers.principals,
    owners: owners.principals,
    copiers: copiers.principals,
    entraGroups: groups.principals,
  };
  return { people, faults: resolved.flatMap(({ faults }) => faults) };
}

/** Looks up object ids, sign-in names and group names in Microsoft Entra. The deployer's own id needs no lookup. */
function resolvePrincipals(key: string, names: readonly string[], deployer: Principal): Promise<Resolved> {
  return resolveEach(key, names, async (name) => (name.toLowerCase() === deployer.objectId ? deployer : lookUp(name)));
}

/** Security groups alone, since a token names no other kind, and no person. */
function resolveGroups(key: string, names: readonly string[]): Promise<Resolved> {
  return resolveEach(key, names, async (name) => {
    const by = OBJECT_ID.test(name) ? { objectId: name.toLowerCase() } : { displayName: name };
    return { objectId: (await getGroup({ ...by, securityEnabled: true }, viaEntra())).objectId, type: "Group" };
  });
}

async function resolveEach(
  key: string,
  names: readonly string[],
  find: (name: string) => Promise<Principal>,
): Promise<Resolved> {
  const results = await Promise.allSettled(names.map(find));
  return {
    principals: results.flatMap((result) => (result.status === "fulfilled" ? result.value : [])),
    faults: results.flatMap((result, index) => {
      if (result.status === "fulfilled") return [];
      const cause = (result.reason as Error).message.replace(/\s+/g, " ").trim();
      return {
        key,
        value: names[index],
        message: `Microsoft Entra did not find it. Check the spelling, and that the deployer may read the directory. (${cause})`,
      };
    }),
  };
}

async function lookUp(name: string): Promise<Principal> {
  if (OBJECT_ID.test(name)) {
    const found = await getDirectoryObject({ objectId: name }, viaEntra());
    const type = TYPES.find((candidate) => candidate.toLowerCase() === found.type.toLowerCase());
    if (type === undefined) throw new Error(`it is of type ${found.type}, which cannot hold a role`);
    return { objectId: name.toLowerCase(), type };
  }
  if (!name.includes("@"))
    return {
      objectId: (await getGroup({ displayName: name, securityEnabled: true }, viaEntra())).objectId,
      type: "Group",
    };
  // A guest's sign-in name is not their e-mail address, but that is what people know.
  const user = await getUser({ userPrincipalName: name }, viaEntra()).catch(() => getUser({ mail: name }, viaEntra()));
  return { objectId: user.objectId, type: "User" };
}

/** A user's sign-in name or a group's name. It is only for a message, so a directory that cannot be read is no fault. */
export async function nameInDirectory(objectId: string): Promise<string | undefined> {
  return getUser({ objectId }, viaEntra())
    .then(({ userPrincipalName }) => userPrincipalName)
    .catch(async () => (await getGroup({ objectId }, viaEntra())).displayName)
    .catch(() => undefined);
}
