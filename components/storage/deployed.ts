// The storage that a stack has deployed.
import { z } from "zod";
import { deployedGroup, type DeployedGroup, type Found, NO_OUTPUTS, type StackState } from "../state/stack-state";

export interface OwnAccount {
  readonly name: string;
  readonly group: DeployedGroup;
  /** Such as `ZRS`. */
  readonly replication?: string;
  readonly isPremium: boolean;
}

const account = z.object({
  name: z.string(),
  kind: z.string().optional(),
  sku: z.object({ name: z.string() }).optional(),
});
const volumeAttributes = z.object({
  storageAccount: z.string(),
  shareName: z.string().optional(),
  containerName: z.string().optional(),
});
const volume = z.object({ spec: z.object({ csi: z.object({ volumeAttributes }) }) });

/** The accounts that a component made. `label` is a pattern for what follows the component's name in theirs. */
export function deployedAccounts(state: StackState, type: string, owner: string, label: string): Found<OwnAccount>[] {
  const group = deployedGroup(state, type, owner);
  if (group === undefined) return [];
  const accounts = state.find(`${type}/StorageAccount`, `${owner}-${label}`, account).map(({ kind, sku, ...found }) => {
    return { ...found, group, replication: sku?.name.replace(/.*_/, ""), isPremium: kind === "FileStorage" };
  });
  return accounts.sort((a, b) => a.name.localeCompare(b.name));
}

/** The accounts behind HPCC's own planes. Each has captured its role. */
export function planeAccounts(state: StackState): Found<OwnAccount>[] {
  return deployedAccounts(state, "ExternalStorage", "storage", "(dali|services|data)(?:-\\d+)?");
}

/** The names of all the accounts that the stack made, whatever they are for. */
export function ownAccountNames(state: StackState): string[] {
  const others = [
    ...deployedAccounts(state, "LandingZones", "zones", ".+-account"),
    ...deployedAccounts(state, "BackupRepository", "repository", "account"),
  ];
  return [...planeAccounts(state), ...others].map(({ name }) => name);
}

/** HPCC's volumes. `label` is a pattern for the part of their names that tells them apart. */
export function deployedVolumes(state: StackState, label: string): Found<{ account: string; store?: string }>[] {
  return state.find("HpccRelease/PersistentVolume", `hpcc-${label}-volume`, volume).map(({ spec, captured }) => {
    const { storageAccount, shareName, containerName } = spec.csi.volumeAttributes;
    return { account: storageAccount, store: shareName ?? containerName, captured };
  });
}

/** The volumes of HPCC's own planes. `index` counts from 0 among a plane's devices. */
export function planeMounts(state: StackState): { plane: string; index: number; account: string }[] {
  const volumes = deployedVolumes(state, "([a-z]+)(?:-(\\d+))?");
  return volumes.map(({ captured: [plane = "", number = 1], account }) => ({ plane, index: +number - 1, account }));
}

/** The accounts of `existing_storage`, each once: Dali's, the services', then the data's in their order. */
export function attachedAccounts(state: StackState): string[] {
  const admitted = state
    .find("ExternalStorage/Command", "storage-admit-(\\w+)", NO_OUTPUTS)
    .flatMap(({ captured }) => captured);
  const [storage] = state.find("ExternalStorage", "storage", z.object({ accountNames: z.array(z.string()) }));
  const names = [...(storage?.accountNames ?? []), ...planeMounts(state).map(({ account }) => account)];
  return [...new Set(names)].filter((name) => admitted.includes(name));
}

export const DATA_LOCK = { lockName: "keep-hpcc-data", notes: "Holds HPCC's data (external_storage_desired)." };

export function isDataLocked(state: StackState): boolean {
  const locks = state.find("\\w+/ManagementLockByScope", ".+", z.object({ name: z.string() }));
  return locks.some(({ name }) => name === DATA_LOCK.lockName);
}
