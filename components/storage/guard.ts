// Compares the storage of HPCC's own planes with what the settings would leave.
import { type AccountRole, PLANES } from "../chart/planes";
import type { Update } from "../shared/feature";
import { type Edit, editOf, editsOfGroup, type Found, type StackState } from "../state/stack-state";
import { type Diagnostic, warnings } from "../util/diagnostics";
import {
  attachedAccounts,
  isDataLocked,
  type OwnAccount,
  ownAccountNames,
  planeAccounts,
  planeMounts,
} from "./deployed";
import { existingAccountNames } from "./existing-accounts";
import {
  cutOffs,
  deletions,
  editsWithoutStorage,
  listAccounts,
  type Loss,
  replicationErrors,
  reportLosses,
} from "./losses";
import type { StorageSettings } from "./settings";

function editsThatDelete(
  settings: StorageSettings,
  { name, group, isPremium, captured: [role] }: Found<OwnAccount>,
): Edit[] {
  if (settings.existing_storage !== undefined) return [{ key: "existing_storage", undo: "remove the setting" }];
  const stripes = role === "data" ? Number(/d\d+of(\d+)\w{6}$/.exec(name)?.[1]) : undefined;
  return [
    ...editsOfGroup(settings, group),
    ...editOf("enable_premium_storage", settings.enable_premium_storage, role === "dali" ? isPremium : undefined),
    ...editOf("storage_data_accounts", settings.storage_data_accounts, stripes),
  ];
}

function unmounts(settings: StorageSettings, state: StackState, attached: readonly string[]): Loss[] {
  if (attached.length === 0) return [];
  const loss = { harm: "unmount", accounts: attached } as const;
  const [removed] = editsWithoutStorage(settings);
  if (removed) return [{ ...loss, ...removed }];
  const given = settings.existing_storage;
  const wanted: Partial<Record<AccountRole, readonly (string | undefined)[]>> = {
    dali: [given?.dali_account],
    services: [given?.services_account],
    data: given?.data_accounts,
  };
  const allStay = planeMounts(state).every(({ plane, index, account }) =>
    PLANES.some(({ name, account: role }) => name === plane && wanted[role]?.[index] === account),
  );
  if (allStay && existingAccountNames(settings).join() === attached.join()) return [];
  return [{ ...loss, key: "existing_storage", undo: "name the same accounts in the same order as before" }];
}

export function guardData(settings: StorageSettings, { state, secretKeys }: Update): Diagnostic[] {
  const misnamed = ownAccountNames(state).filter((name) => existingAccountNames(settings).includes(name));
  if (misnamed.length > 0) {
    const message =
      `It names this stack's own ${listAccounts(misnamed.sort())}, which the update would then delete. Remove existing_storage: ` +
      "the stack mounts its own accounts already, and external_storage_desired keeps them.";
    return [{ key: "existing_storage", message }];
  }
  const accounts = planeAccounts(state);
  const attached = attachedAccounts(state);
  const deleted = deletions(settings, accounts, (account) => editsThatDelete(settings, account));
  const kept = accounts.filter(({ name }) => !deleted.some((loss) => loss.accounts.includes(name)));
  const losses = [
    ...deleted,
    ...unmounts(settings, state, attached),
    ...cutOffs(settings, state, [...accounts.map(({ name }) => name), ...attached]),
  ];
  return [
    ...reportLosses(settings, losses, secretKeys, "existing_storage"),
    ...replicationErrors("storage_replication", kept, settings.storage_replication),
    ...warnings(
      !settings.external_storage_desired &&
        isDataLocked(state) &&
        "external_storage_desired is no longer true, so this update takes the locks off HPCC's data. To keep them, set it to true.",
    ),
  ];
}
