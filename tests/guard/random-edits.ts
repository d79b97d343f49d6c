// Random edits of deployed stacks, several at once, which between them change every setting.
import fc from "fast-check";
import { SETTINGS } from "../../components/plan/features";
import { DEPLOYMENTS } from "../components/deployments";
import { BASES, EDITS } from "../engine/edits/cases";
import { HTPASSWD_LINE } from "../settings";
import { refusalOf } from "../plan/support";

export const SEED = Number(process.env.HPCC_AKS_SEED ?? 20261231);

/** Nothing is protected, so that every loss has a code, and the engine can then be asked for its plan. */
const OPEN = { external_storage_desired: false };
const archive = { category: "data", prefix: "/archive", storageClass: "azurefile-csi", storageSize: "100Gi" };

/** Between them they have every feature. */
export const DEPLOYED = {
  everything: { ...DEPLOYMENTS.everything, ...OPEN, helm_values: { storage: { planes: { archive } } } },
  "backup-and-entra": { ...DEPLOYMENTS["backup-and-entra"], ...OPEN },
  "brought-along": DEPLOYMENTS["brought-along"],
  "ldap-and-certificate": DEPLOYMENTS["ldap-and-certificate"],
  routed: BASES.routed,
};

/** More values for the settings that decide what is held. Every setting can also be removed. */
const MORE = {
  components: ["vnet", "vnet,aks", "vnet,storage"],
  backup: [{ keep_days: 3 }, { keep_days: 300 }],
  storage_data_accounts: [1],
  allowed_regions: ["eastus,eastus2,westus2"],
  landing_zones: [{ outbox: {} }],
  existing_storage: [{ ...DEPLOYMENTS["brought-along"].existing_storage, data_accounts: "two,one" }],
};

const FILES = { "tests/fixtures/htpasswd": HTPASSWD_LINE };
const defined = (settings) => Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
const isValid = (settings) => refusalOf(defined(settings), FILES) === undefined;

/** Each value of each setting, with what must change beside it. A setting that Azure cannot change is refused alone. */
function singleEdits(): { key: string; edit: object; isAlone: boolean }[] {
  return Object.keys(SETTINGS).flatMap((key) =>
    [EDITS[key].to, ...(MORE[key] ?? []), undefined].map((value) => ({
      key,
      edit: { ...(value !== undefined && EDITS[key].with), [key]: value },
      isAlone: SETTINGS[key].effect === "refused",
    })),
  );
}

export interface Sample {
  readonly base: keyof typeof DEPLOYED;
  readonly keys: string[];
  readonly settings: Record<string, unknown>;
}

/**
 * Deals the single edits out to the stacks, up to `most` to a sample, so that each sample is valid and changes something.
 *
 * @param count How many of the single edits to take, if not all.
 */
export function samples(most: number, bases = Object.keys(DEPLOYED) as Sample["base"][], count?: number): Sample[] {
  const all = singleEdits();
  const shuffled = (list, seed) =>
    fc.sample(fc.shuffledSubarray(list, { minLength: list.length }), { seed, numRuns: 1 })[0];
  const made: (Sample & { isFull: boolean; losses: number })[] = [];
  shuffled(all, SEED)
    .slice(0, count)
    .forEach(({ key, edit, isAlone }, index) => {
      // An edit that is likely to be asked about would hide another's missing question, so a sample gets one at most.
      const losses = Number(
        key in MORE ||
          key === "aks_logging_monitoring_enabled" ||
          /deletes|rebuilds|reinstalls/.test(SETTINGS[key].effect),
      );
      const changes = (settings) => JSON.stringify(settings[key]) !== JSON.stringify(edit[key]);
      const fits = (settings) => changes(settings) && isValid({ ...settings, ...edit });
      const open = made.filter(
        (each) => !isAlone && !each.isFull && each.losses + losses <= 1 && !each.keys.includes(key),
      );
      const joined = open.find(({ base, settings }) => changes(DEPLOYED[base]) && fits(settings));
      if (joined) {
        joined.keys.push(key);
        Object.assign(joined, { settings: defined({ ...joined.settings, ...edit }), losses: joined.losses + losses });
        joined.isFull = joined.keys.length >= most;
        return;
      }
      const base = shuffled(bases, SEED + index).find((name) => fits(DEPLOYED[name]));
      if (base)
        made.push({ base, keys: [key], settings: defined({ ...DEPLOYED[base], ...edit }), isFull: isAlone, losses });
    });
  return made;
}

const HOLDERS = /^(StorageAccount|BlobContainer|FileShare|ManagedCluster|Workspace|AzureMonitorWorkspace)$/;
const keepDays = (inputs) => Number(/"KEEP_DAYS","value":"(\d+)"/.exec(JSON.stringify(inputs ?? {}))?.[1]);
const chartClaims = (inputs) => (inputs?.values.storage.planes ?? []).filter((plane) => plane.storageClass).length;
const storeOf = (inputs) => inputs?.spec?.csi?.volumeAttributes?.storageAccount;

/**
 * The steps of a plan that lose data, backups, logs or the cluster. It knows kinds of resource, and no setting.
 *
 * @param steps Each with `op`, `kind`, `name`, `inputs` and `oldInputs`, as the engine plans them.
 */
export function harmIn(steps): string[] {
  const isRemoval = ({ op }) => /^(delete|replace)$/.test(op);
  return steps
    .filter((step) => {
      const { kind, name, inputs, oldInputs, op } = step;
      if (HOLDERS.test(kind) || name === "repository-password") return isRemoval(step);
      if (name === "hpcc-release") return chartClaims(oldInputs) > (isRemoval(step) ? 0 : chartClaims(inputs));
      if (name === "backup-backup-job") return keepDays(inputs) < keepDays(oldInputs);
      // Accounts that were made elsewhere stay, but HPCC no longer finds its files in them.
      if (/^hpcc-data-\d+-volume$/.test(name))
        return op === "replace" && ![undefined, storeOf(oldInputs)].includes(storeOf(inputs));
      return name.startsWith("storage-admit-") && op === "delete";
    })
    .map(({ op, name }) => `${op} ${name}`);
}

export const codeIn = (text: string) => /pulumi config set confirm (\S+)/.exec(text)?.[1];
