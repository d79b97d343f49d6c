// Who can reach or use the deployed cluster, and could not after this update.
import { apiAllowList, hpccAllowList } from "./allow-lists";
import { canonicalCidr, overlaps, prefixLength } from "../../util/cidr";
import { allowListIn, type Deployed, type Role } from "../../state/deployed";
import { isNew } from "../landing-zones/plan";
import type { SettingName, Settings } from "../../plan/features";
import { zonesOf } from "../../capacity/topology";

/** The strongest first: the setting of a cluster's role also gives the role `user`. */
const ROLES: readonly { role: Role; title: string; setting: SettingName }[] = [
  { role: "admin", title: "the cluster's administrator role", setting: "cluster_admins" },
  { role: "viewer", title: "the cluster's reader role", setting: "cluster_viewers" },
  { role: "user", title: "the cluster's user role", setting: "cluster_users" },
  { role: "copier", title: "the right to copy to the landing zones", setting: "landing_zone_users" },
  { role: "owner", title: "the Owner role on the stack's resource groups", setting: "resource_owners" },
  { role: "member", title: "the sign-in to ECL Watch", setting: "authn_entra" },
];

const ALLOW_LISTS: readonly SettingName[] = [
  "aks_admin_ip_cidr_map",
  "hpcc_user_ip_cidr_list",
  "infrastructure_pipeline_allowed_ip_ranges",
  "cluster_egress_ips",
  "landing_zone_ip_cidr_list",
  "helm_values",
];

const UNSHOWN = "an address that may be secret";

export interface LostRole {
  readonly objectId: string;
  readonly title: string;
  /** The setting that would keep it. */
  readonly setting: SettingName;
}

/** @param holders The object ids that hold each role after the update. */
export function lostRoles(
  { components }: Settings,
  { grants }: Deployed,
  holders: Readonly<Record<Role, readonly string[]>>,
): LostRole[] {
  const losers = (role: Role): string[] =>
    [...new Set(grants.filter((grant) => grant.role === role).map(({ objectId }) => objectId))].filter(
      (objectId) => !holders[role].some((holder) => holder.toLowerCase() === objectId),
    );
  const toldAlready = [...losers("admin"), ...losers("viewer")];
  const stays = (role: Role): boolean =>
    role === "owner" || role === "copier" || components.includes(role === "member" ? "hpcc" : "aks");
  return ROLES.filter(({ role }) => stays(role)).flatMap(({ role, title, setting }) =>
    losers(role)
      .filter((objectId) => role !== "user" || !toldAlready.includes(objectId))
      .map((objectId) => ({ objectId, title, setting })),
  );
}

/** @param name The holder's name in the directory, if it is known. */
export function lostRoleWarning(
  { objectId, title, setting }: LostRole,
  { lastDeployer }: Deployed,
  secretKeys: readonly string[],
  name?: string,
): string {
  if (secretKeys.includes(setting))
    return `This update takes ${title} away from someone who is not in the secret setting ${setting}. To keep it, add them there.`;
  const who = name === undefined ? objectId : `${name} (${objectId})`;
  const deployedLast = objectId === lastDeployer.objectId ? ", who deployed last" : "";
  return `This update takes ${title} away from ${who}${deployedLast}. To keep it, add ${name ?? objectId} to ${setting}.`;
}

function uncovered(before: readonly string[], after: readonly string[]): string[] {
  const ranges = (list: readonly string[]): string[] => list.flatMap((range) => canonicalCidr(range) ?? []);
  return ranges(before).filter(
    (range) => !ranges(after).some((wide) => prefixLength(wide) <= prefixLength(range) && overlaps(wide, range)),
  );
}

export function lostAddressWarnings(
  settings: Settings,
  { allowed, lastDeployer }: Deployed,
  secretKeys: readonly string[],
  deployerAddress?: string,
): string[] {
  const api =
    settings.components.includes("aks") && !settings.cluster_private_cluster
      ? uncovered(allowed.api, apiAllowList(settings, deployerAddress))
      : [];
  const hpcc = settings.components.includes("hpcc")
    ? uncovered(allowed.hpcc, allowListIn(settings.helm_values) ?? hpccAllowList(settings, deployerAddress))
    : [];
  const zones = zonesOf(settings).some(isNew) ? uncovered(allowed.zones, settings.landing_zone_ip_cidr_list) : [];
  const secret = ALLOW_LISTS.some((key) => secretKeys.includes(key));
  const ofZones = [...new Set(zones)].map(
    (range) =>
      `This update shuts ${secret ? UNSHOWN : range} out of the landing zones. To keep it, add it to landing_zone_ip_cidr_list.`,
  );
  const ofCluster = [...new Set([...api, ...hpcc])].map((range) => {
    const whose = range === `${String(lastDeployer.address)}/32` ? ", the last deployer's address," : "";
    const doors = [api.includes(range) && "the Kubernetes API", hpcc.includes(range) && "ECL Watch"].filter(Boolean);
    const setting = api.includes(range) ? "aks_admin_ip_cidr_map" : "hpcc_user_ip_cidr_list";
    const shown = secret && whose === "" ? UNSHOWN : range;
    return `This update shuts ${shown}${whose} out of ${doors.join(" and ")}. To keep it, add it to ${setting}.`;
  });
  return [...ofCluster, ...ofZones];
}
