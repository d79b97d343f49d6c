// Compares the deployed landing zones, and who may copy to them, with what the settings would leave.
import { z } from "zod";
import type { Update } from "../../shared/feature";
import { type Edit, editsOfGroup, type StackState } from "../../state/stack-state";
import { deployedAccounts, deployedVolumes, ownAccountNames } from "../../storage/deployed";
import { cutOffs, deletions, type Loss, replicationErrors, reportLosses } from "../../storage/losses";
import type { Diagnostic, Fault } from "../../util/diagnostics";
import { grantedTo, lostAddressWarnings, lostRoleWarnings } from "../access/warnings";
import { existingZones, hasNewZone, newZones } from "./plan";
import type { LandingZoneSettings } from "./settings";

const PUT_BACK: Edit = { key: "landing_zones", undo: "put each zone back, under its name and as it was" };
const firewall = z.object({
  networkRuleSet: z.object({ ipRules: z.array(z.object({ iPAddressOrRange: z.string() })) }),
});

function ownAccountsNamed(settings: LandingZoneSettings, state: StackState): Fault[] {
  const message =
    "It is in one of this stack's own accounts, which the stack mounts already and may delete. Name storage that was made elsewhere, or remove this key.";
  return existingZones(settings)
    .filter(({ store }) => ownAccountNames(state).includes(store.accountName))
    .map(({ name }) => ({ key: `landing_zones.${name}.existing`, message }));
}

function unmounts(settings: LandingZoneSettings, state: StackState): Loss[] {
  const wanted = existingZones(settings).map(({ name, store }) => [name, store.accountName, store.name].join());
  const lost = deployedVolumes(state, "mount-(.+)-\\w{6}")
    .filter(({ captured: [zone], account, store }) => !wanted.includes([zone, account, store].join()))
    .map(({ account }) => account);
  return lost.length > 0 ? [{ ...PUT_BACK, harm: "unmount", accounts: [...new Set(lost)] }] : [];
}

export function guardZoneData(settings: LandingZoneSettings, { state, secretKeys }: Update): Diagnostic[] {
  const misnamed = ownAccountsNamed(settings, state);
  if (misnamed.length > 0) return misnamed;
  const accounts = deployedAccounts(state, "LandingZones", "zones", "(.+)-account");
  const names = accounts.map(({ name }) => name);
  const deleted = deletions(settings, accounts, ({ group, captured: [zone] }) =>
    newZones(settings).some(({ name }) => name === zone) ? editsOfGroup(settings, group) : [PUT_BACK],
  );
  const kept = accounts.filter(({ name }) => !deleted.some((loss) => loss.accounts.includes(name)));
  return [
    // These are reported apart, because one edit of the setting can both delete a new zone and unmount an existing one.
    ...reportLosses(settings, [...deleted, ...cutOffs(settings, state, names)], secretKeys, "landing_zones"),
    ...reportLosses(settings, unmounts(settings, state), secretKeys, "landing_zones"),
    ...replicationErrors("storage_replication", kept, settings.storage_replication),
  ];
}

export async function guardZoneAccess(settings: LandingZoneSettings, update: Update): Promise<Diagnostic[]> {
  const { state, namedIn } = update;
  const role = {
    title: "the right to copy to the landing zones",
    setting: "landing_zone_users",
    before: grantedTo(state, "LandingZones/RoleAssignment", "zones-copier"),
    after: namedIn("landing_zone_users"),
  };
  const allowList = {
    title: "the landing zones",
    setting: "landing_zone_ip_cidr_list",
    before: state
      .find("LandingZones/StorageAccount", "zones-.+-account", firewall)
      .flatMap(({ networkRuleSet }) => networkRuleSet.ipRules.map(({ iPAddressOrRange }) => iPAddressOrRange)),
    after: settings.landing_zone_ip_cidr_list,
  };
  return [
    ...(await lostRoleWarnings(role, update)),
    ...lostAddressWarnings(hasNewZone(settings) ? [allowList] : [], [allowList.setting], update),
  ];
}
