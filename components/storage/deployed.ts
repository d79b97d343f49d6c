// The storage that a stack has deployed.
import { z } from "zod";
import { nameOf } from "../state/checkpoint";
import {
  deployedGroup,
  type DeployedGroup,
  type Found,
  type InState,
  NO_OUTPUTS,
  type StackState,
} from "../state/stack-state";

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
export function planeAccounts(state: StackState, component = "storage"): Found<OwnAccount>[] {
  return deployedAccounts(state, "ExternalStorage", component, "(dali|services|data)(?:-\\d+)?");
}

/** Every account that one of our components made. Its name ends in the random suffix of the component's group. */
export function ownAccounts(state: StackState): Found<OwnAccount>[] {
  return state
    .find("\\w+/ResourceGroup", "(\\w+)-group", NO_OUTPUTS)
    .flatMap(({ captured: [component = ""] }) => deployedAccounts(state, "\\w+", component, ".+"))
    .filter(({ name, group }) => name.endsWith(group.name.replace(/.*-/, "")));
}

/** HPCC's volumes. `label` is a pattern for the part of their names that tells them apart. */
export function deployedVolumes(state: StackState, label: string): Found<{ account: string; store?: string }>[] {
  return state.find("HpccRelease/PersistentVolume", `hpcc-${label}-volume`, volume).map(({ spec, ...found }) => {
    const { storageAccount, shareName, containerName } = spec.csi.volumeAttributes;
    return { ...found, account: storageAccount, store: shareName ?? containerName };
  });
}

/** The volumes of HPCC's own planes. `index` counts from 0 among a plane's devices. */
export function planeMounts(state: StackState): { plane: string; index: number; account: string }[] {
  const volumes = deployedVolumes(state, "([a-z]+)(?:-(\\d+))?");
  return volumes.map(({ captured: [plane = "", number = 1], account }) => ({ plane, index: +number - 1, account }));
}

/** The accounts of `existing_storage`, each once: Dali's, the services', then the data's in their order. */
export function attachedAccounts(state: StackState, component: string): { names: string[]; since: string } {
  const rules = state.find("ExternalStorage/Command", `${component}-admit-(\\w+)`, NO_OUTPUTS);
  const admitted = rules.flatMap(({ captured }) => captured);
  const [storage] = state.find("ExternalStorage", component, z.object({ accountNames: z.array(z.string()) }));
  const names = [...(storage?.accountNames ?? []), ...planeMounts(state).map(({ account }) => account)];
  const since = [...rules, ...deployedVolumes(state, "data-1")].map(({ created }) => created).join();
  return { names: [...new Set(names)].filter((name) => admitted.includes(name)), since };
}

export const DATA_LOCK = { lockName: "keep-hpcc-data", notes: "Holds HPCC's data (external_storage_desired)." };

export function lockOf(state: StackState, account: InState): Found<{ name: string }> | undefined {
  const name = `${nameOf(account).replace(/\W/g, "\\$&")}-lock`;
  return state.find("\\w+/ManagementLockByScope", name, z.object({ name: z.string() }))[0];
}
