// Turns the ways in which an update would part HPCC from its data into errors or warnings. Pulumi's `protect` is not
// enough: it holds only once an update has written it to the state, and only until someone takes it out.
import type { Edit, StackState } from "../state/stack-state";
import { type Diagnostic, errorIf, type Fault, formatDiagnostic, warnings } from "../util/diagnostics";
import { editsOfSubnet } from "../vnet/deployed";
import type { OwnAccount } from "./deployed";
import type { StorageSettings } from "./settings";

/** How an edit parts HPCC from accounts: it deletes them, mounts them otherwise, or replaces the subnet they admit. */
type Harm = "delete" | "unmount" | "cut off";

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

export interface Loss extends Edit {
  readonly harm: Harm;
  readonly accounts: readonly string[];
}

export function listAccounts(accounts: readonly string[]): string {
  return `storage account${accounts.length === 1 ? "" : "s"} ${accounts.join(", ")}`;
}

export function editsWithoutStorage({ components }: StorageSettings): Edit[] {
  return components.includes("storage")
    ? []
    : [{ key: "components", value: components, undo: "put storage back in the list" }];
}

/** One loss for each edit that deletes some of the accounts. */
export function deletions<Account extends OwnAccount>(
  settings: StorageSettings,
  accounts: readonly Account[],
  editsThatDelete: (account: Account) => Edit[],
): Loss[] {
  const removed = editsWithoutStorage(settings);
  const hits = accounts.flatMap((account) =>
    (removed.length > 0 ? removed : editsThatDelete(account)).map((edit) => ({ edit, name: account.name })),
  );
  return hits.map(({ edit }) => ({
    ...edit,
    harm: "delete",
    accounts: hits.filter((hit) => hit.edit.key === edit.key).map(({ name }) => name),
  }));
}

export function cutOffs(settings: StorageSettings, state: StackState, accounts: readonly string[]): Loss[] {
  if (accounts.length === 0 || !settings.components.includes("storage")) return [];
  return editsOfSubnet(settings, state).map((edit) => ({ ...edit, harm: "cut off", accounts }));
}

/**
 * Reports the first loss of each edit, so list the heaviest first.
 *
 * @param namingKey The setting that names the accounts which were made elsewhere, and which may be secret.
 */
export function reportLosses(
  settings: StorageSettings,
  losses: readonly Loss[],
  secretKeys: readonly string[],
  namingKey: string,
): Diagnostic[] {
  const firsts = losses.filter((loss) => losses.find(({ key }) => key === loss.key) === loss);
  return firsts.flatMap(({ key, value, harm, accounts, undo }) => {
    const isSecret = secretKeys.includes(key);
    const hidden = harm !== "delete" && secretKeys.includes(namingKey);
    const does = HARMS[harm].does(hidden ? "the storage accounts" : `the ${listAccounts(accounts)}`);
    const remedy = isSecret ? "undo the edit" : undo;
    const about = { key, value: isSecret ? undefined : value };
    const refusal = `${does} That is refused while external_storage_desired is true: ${remedy}, or make this change in a new stack.`;
    if (settings.external_storage_desired) return { ...about, message: refusal };
    const message = `${does} To prevent that, stop now and ${remedy}.`;
    return warnings(`${HARMS[harm].headline} ${formatDiagnostic({ ...about, message })}`);
  });
}

/** No update adds or removes zone redundancy. The provider would find that out in the middle of one. */
export function replicationErrors(key: string, accounts: readonly OwnAccount[], wanted: string): Fault[] {
  const account = accounts.find(
    ({ replication = wanted }) => replication !== wanted && [replication, wanted].includes("ZRS"),
  );
  const { name = "", replication = "" } = account ?? {};
  const message = `The account ${name} is ${replication}, and an update cannot add or remove zone redundancy. Set it back to ${replication}.`;
  return errorIf(account !== undefined, key, message);
}
