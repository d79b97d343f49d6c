// What the landing zones hold: the new shares' files, the mounts of existing stores, and who may copy to the shares.
import { z } from "zod";
import { type Holding, keepsComponent, type MayLeaveOut, supportsOfGroup } from "../../guard/holding";
import type { Update } from "../../shared/feature";
import type { Found, StackState } from "../../state/stack-state";
import { deployedAccounts, deployedVolumes, type OwnAccount, ownAccounts } from "../../storage/deployed";
import { lockHoldings } from "../../storage/holdings";
import { replicationErrors } from "../../storage/state-checks";
import type { Fault } from "../../util/diagnostics";
import { addressHoldings, grantedTo, roleHoldings } from "../access/people-holdings";
import { existingZones, hasNewZone, newZones } from "./plan";
import type { LandingZoneSettings } from "./settings";

const firewall = z.object({
  networkRuleSet: z.object({ ipRules: z.array(z.object({ iPAddressOrRange: z.string() })) }),
});

/** Each has captured its zone's name. */
const zoneAccounts = (state: StackState, component = "zones"): Found<OwnAccount>[] =>
  deployedAccounts(state, "LandingZones", component, "(.+)-account");

type Wanted = MayLeaveOut &
  Pick<LandingZoneSettings, "aks_azure_region" | "name_prefix" | "external_storage_desired"> & {
    /** The names of the new shares. */
    readonly landing_zones: readonly string[];
  };

export function shareHoldings(wanted: Wanted, state: StackState, component = "zones"): Holding[] {
  const shares = zoneAccounts(state, component).map((resource): Holding => {
    const [zone = ""] = resource.captured;
    const restsOn = {
      ...keepsComponent(wanted, "storage"),
      ...supportsOfGroup(wanted, resource.group),
      landing_zones: wanted.landing_zones.includes(zone),
    };
    const what = `deletes the storage account ${resource.name}, with the files of the landing zone ${zone}`;
    return { restsOn, loss: { harm: "data", what, resource } };
  });
  return [...shares, ...lockHoldings(wanted.external_storage_desired, state, zoneAccounts(state, component))];
}

function mountHoldings(settings: LandingZoneSettings, state: StackState): Holding[] {
  const wanted = existingZones(settings).map(({ name, store }) => [name, store.accountName, store.name].join());
  return deployedVolumes(state, "mount-(.+)-\\w{6}").map(({ captured: [zone = ""], account, store }) => ({
    restsOn: { landing_zones: wanted.includes([zone, account, store].join()) },
    loss: { harm: "notice", what: `unmounts the landing zone ${zone}. Its files stay in ${account}` },
  }));
}

function copierHoldings(settings: LandingZoneSettings, update: Update): Holding[] {
  const { state, namedIn } = update;
  if (!hasNewZone(settings)) return [];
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
  return [...roleHoldings(role, update), ...addressHoldings([allowList], [allowList.setting], update)];
}

export function zoneHoldings(settings: LandingZoneSettings, update: Update): Holding[] {
  return [
    ...shareHoldings({ ...settings, landing_zones: newZones(settings).map(({ name }) => name) }, update.state),
    ...mountHoldings(settings, update.state),
    ...copierHoldings(settings, update),
  ];
}

export function checkZoneEdits(settings: LandingZoneSettings, { state }: Update): Fault[] {
  const message =
    "It is in one of this stack's own accounts, which the stack mounts already and may delete. Name storage that was made elsewhere, or remove this key.";
  const misnamed = existingZones(settings)
    .filter(({ store }) => ownAccounts(state).some(({ name }) => name === store.accountName))
    .map(({ name }) => ({ key: `landing_zones.${name}.existing`, message }));
  const kept = zoneAccounts(state).filter(({ captured }) =>
    newZones(settings).some(({ name }) => name === captured[0]),
  );
  return [...misnamed, ...replicationErrors(settings, "storage_replication", kept, settings.storage_replication)];
}
