// Compares the storage that is deployed with what the settings would leave. Pulumi's `protect` is not enough: it holds
// only once an update has written it to the state, and until someone takes it out.
import type { Deployed, OwnAccount, Place } from "../state/deployed";
import { existingAccountNames } from "./existing-accounts";
import { formatDiagnostic, type Fault } from "../util/diagnostics";
import { isExisting, isNew, storeAt } from "../features/landing-zones/plan";
import { type AccountRole, PLANES } from "../chart/planes";
import type { SettingName, Settings } from "../plan/features";
import { zonesOf } from "../capacity/topology";

/** How an edit parts HPCC from accounts: it deletes them, mounts them otherwise, or replaces the subnet they admit. */
type Harm = "delete" | "unmount" | "cut off";

interface Loss {
  readonly key: SettingName;
  readonly harm: Harm;
  readonly accounts: readonly string[];
  /** The edit that undoes this one. */
  readonly undo: string;
}

const HARMS: Readonly<Record<Harm, { headline: string; does: (accounts: string) => string }>> = {
  delete: {
    headline: "This update deletes HPCC's data.",
    does: (accounts) => `It deletes ${accounts}, with all the data there.`,
  },
  unmount: {
    headline: "This update deletes HPCC's data from the cluster, though not from Azure.",
    does: (accounts) => `It unmounts or reorders ${accounts}, so HPCC no longer finds its files.`,
  },
  "cut off": {
    headline: "This update unmounts HPCC's data until the cluster is rebuilt.",
    does: (accounts) => `It replaces the nodes' subnet, and so unmounts ${accounts}.`,
  },
};

/** @param secretKeys Settings whose values, present or past, no message may show. */
export function guardData(
  settings: Settings,
  deployed: Deployed,
  secretKeys: readonly string[] = [],
): { faults: Fault[]; warnings: string[] } {
  const misnamed = ownAccountsNamed(settings, deployed);
  if (misnamed.length > 0) return { faults: misnamed, warnings: [] };

  const losses = [deletions, unmounts, zoneUnmounts, cutOffs]
    .flatMap((find) => find(settings, deployed))
    // The heaviest harm of each edit is enough. An edit of the landing zones may harm each in its own way.
    .filter(
      (loss, index, all) =>
        all.findIndex(({ key, harm }) => key === loss.key && (key !== "landing_zones" || harm === loss.harm)) === index,
    );
  const faultOf = ({ key, harm, accounts, undo }: Loss, remedy: (undo: string) => string): Fault => {
    const secret = secretKeys.includes(key);
    const does = HARMS[harm].does(
      harm !== "delete" && ["existing_storage", "landing_zones"].some((each) => secretKeys.includes(each))
        ? "the storage accounts"
        : `the ${listed(accounts)}`,
    );
    const value = secret || key === "existing_storage" || key === "landing_zones" ? undefined : settings[key];
    return { key, value, message: `${does} ${remedy(secret ? "undo the edit" : undo)}` };
  };

  if (settings.external_storage_desired) {
    const remedy = (undo: string): string =>
      `That is refused while external_storage_desired is true: ${undo}, or make this change in a new stack.`;
    return { faults: losses.map((loss) => faultOf(loss, remedy)), warnings: [] };
  }
  const remedy = (undo: string): string => `To prevent that, stop now and ${undo}.`;
  const warnings = losses.map((loss) => `${HARMS[loss.harm].headline} ${formatDiagnostic(faultOf(loss, remedy))}`);
  if (deployed.locked)
    warnings.push(
      "external_storage_desired is no longer true, so this update takes the locks off HPCC's data. To keep them, set it to true.",
    );
  return { faults: [], warnings };
}

/** What every run says about the data. */
export function protectionNotice(settings: Settings, deployed: Deployed): string {
  if (!settings.components.includes("storage")) return "This stack keeps no data: components leaves out storage.";
  if (settings.existing_storage !== undefined && !zonesOf(settings).some(isNew))
    return settings.external_storage_desired
      ? "HPCC's data is protected: this stack never deletes the accounts of existing_storage, and refuses an edit that unmounts them."
      : "HPCC's data is protected from deletion: this stack never deletes the accounts of existing_storage. To refuse an edit that unmounts them too, set external_storage_desired to true.";
  const atRisk = settings.existing_storage === undefined ? "it" : "the new landing zones";
  if (!settings.external_storage_desired)
    return `HPCC's data is not protected: pulumi destroy deletes ${atRisk}. To keep ${atRisk}, set external_storage_desired to true and run pulumi up.`;
  return deployed.locked
    ? "HPCC's data is protected, because external_storage_desired is true."
    : "HPCC's data is protected once pulumi up has finished. Until then, any pulumi destroy deletes it.";
}

function listed(accounts: readonly string[]): string {
  return `storage account${accounts.length === 1 ? "" : "s"} ${accounts.join(", ")}`;
}

function ownAccountsNamed(settings: Settings, { accounts }: Deployed): Fault[] {
  const among = (names: readonly string[]): string[] =>
    accounts.map(({ name }) => name).filter((name) => names.includes(name));
  const named = among(existingAccountNames(settings));
  const message =
    `It names this stack's own ${listed(named)}, which the update would then delete. Remove existing_storage: ` +
    "the stack mounts its own accounts already, and external_storage_desired keeps them.";
  return [
    ...(named.length > 0 ? [{ key: "existing_storage", message }] : []),
    ...zonesOf(settings)
      .filter(isExisting)
      .filter(({ id }) => among([storeAt(id).accountName]).length > 0)
      .map(({ name }) => ({
        key: `landing_zones.${name}.existing`,
        message:
          "It is in one of this stack's own accounts, which the stack mounts already and may delete. Name storage that was made elsewhere, or remove this key.",
      })),
  ];
}

type Edit = Pick<Loss, "key" | "undo">;

const WITHOUT_STORAGE: Edit = { key: "components", undo: "put storage back in the list" };
const ZONES_BACK: Edit = { key: "landing_zones", undo: "put each zone back, under its name and as it was" };

function edited(settings: Settings, key: SettingName, was: string | number | boolean | undefined): Edit[] {
  return was === undefined || settings[key] === was ? [] : [{ key, undo: `set it back to ${String(was)}` }];
}

export function moved(settings: Settings, { region, prefix }: Place): Edit[] {
  return [...edited(settings, "aks_azure_region", region), ...edited(settings, "name_prefix", prefix)];
}

function editsThatDelete(settings: Settings, { place, premium, stripes, zone }: OwnAccount): Edit[] {
  if (!settings.components.includes("storage")) return [WITHOUT_STORAGE];
  if (zone !== undefined)
    return zonesOf(settings).some((each) => each.name === zone && isNew(each)) ? moved(settings, place) : [ZONES_BACK];
  if (settings.existing_storage !== undefined) return [{ key: "existing_storage", undo: "remove the setting" }];
  return [
    ...moved(settings, place),
    ...edited(settings, "enable_premium_storage", premium),
    ...edited(settings, "storage_data_accounts", stripes),
  ];
}

function deletions(settings: Settings, { accounts }: Deployed): Loss[] {
  const hits = accounts.flatMap((account) => editsThatDelete(settings, account).map((edit) => ({ edit, account })));
  return hits.map(({ edit }) => ({
    ...edit,
    harm: "delete",
    accounts: hits.filter((hit) => hit.edit.key === edit.key).map(({ account }) => account.name),
  }));
}

function unmounts(settings: Settings, { attached, mounts }: Deployed): Loss[] {
  if (attached.length === 0) return [];
  const loss = { harm: "unmount", accounts: attached } as const;
  if (!settings.components.includes("storage")) return [{ ...loss, ...WITHOUT_STORAGE }];
  const given = settings.existing_storage;
  const wanted: Partial<Record<AccountRole, readonly (string | undefined)[]>> = {
    dali: [given?.dali_account],
    services: [given?.services_account],
    data: given?.data_accounts,
  };
  const stays = ({ plane, index, account }: Deployed["mounts"][number]): boolean =>
    PLANES.some(({ name, account: role }) => name === plane && wanted[role]?.[index] === account);
  if (mounts.every(stays) && existingAccountNames(settings).join() === attached.join()) return [];
  return [{ ...loss, key: "existing_storage", undo: "name the same accounts in the same order as before" }];
}

function zoneUnmounts(settings: Settings, { mountedZones }: Deployed): Loss[] {
  const wanted = zonesOf(settings).filter(isExisting);
  const lost = mountedZones.filter(
    ({ zone, account, store }) =>
      !wanted.some(
        ({ name, id }) => name === zone && storeAt(id).accountName === account && storeAt(id).name === store,
      ),
  );
  const accounts = [...new Set(lost.map(({ account }) => account))];
  return lost.length > 0 ? [{ ...ZONES_BACK, harm: "unmount", accounts }] : [];
}

export function editsOfSubnet(settings: Settings, { network, cluster, mounts }: Deployed): Edit[] {
  const subnetId = settings.cluster_subnet_id;
  if (network)
    return subnetId === undefined
      ? [...moved(settings, network), ...edited(settings, "vnet_cidr", network.cidr)]
      : [{ key: "cluster_subnet_id", undo: "remove the setting" }];
  // The user's own subnet is not deleted, so leaving it harms only what is mounted there.
  const same = cluster?.subnetId?.toLowerCase() === subnetId?.toLowerCase();
  return same || mounts.length === 0 ? [] : edited(settings, "cluster_subnet_id", cluster?.subnetId);
}

function cutOffs(settings: Settings, deployed: Deployed): Loss[] {
  const accounts = [...deployed.accounts.map(({ name }) => name), ...deployed.attached];
  if (accounts.length === 0 || !settings.components.includes("storage")) return [];
  return editsOfSubnet(settings, deployed).map((edit) => ({ ...edit, harm: "cut off", accounts }));
}
