import { lostAddressWarnings, lostRoles, lostRoleWarning } from "../features/access/lost-access";
import type { Settings } from "../plan/features";
import type { Principal } from "../shared/contracts";
import type { Lookups } from "./lookups";
import { nameInDirectory } from "./lookups/principals";

/** One warning for each role and address that this update takes away. */
export async function accessWarnings(
  settings: Settings,
  { deployed, deployer, people }: Lookups,
  secretKeys: readonly string[],
): Promise<string[]> {
  const ids = (...lists: (readonly Principal[])[]): string[] => lists.flat().map(({ objectId }) => objectId);
  const roles = lostRoles(settings, deployed, {
    admin: ids([people.deployer], people.admins),
    viewer: ids(people.viewers),
    user: ids(people.admins, people.viewers, people.users),
    copier: ids(people.copiers),
    owner: ids(people.owners),
    member: ids(people.entraGroups),
  }).map(async (lost) => lostRoleWarning(lost, deployed, secretKeys, await nameInDirectory(lost.objectId)));
  return [...(await Promise.all(roles)), ...lostAddressWarnings(settings, deployed, secretKeys, deployer.address)];
}
