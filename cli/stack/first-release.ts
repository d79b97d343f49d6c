// Stacks of release 0.1.0 have no `deployment` output. This is as much of one as their other outputs and config give.
import { z } from "zod";
import { type DeploymentRecord, endpointRecord } from "../../components/state/record";
import { readSettings, whereReadable } from "../../components/settings/read";
import { holdsSettings, type StackConfig } from "./config";

type Unrecorded = "region" | "features" | "pools" | "planes" | "engines";

export type PartialRecord = Omit<DeploymentRecord, Unrecorded> & Partial<Pick<DeploymentRecord, Unrecorded>>;

const DEFAULT_HPCC = "10.6.12";

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? undefined);
const firstOutputs = z.object({
  eclwatch_url: text,
  roxie_url: text,
  admin_username: text,
  hpcc_namespace: text,
  tls_issuer: text,
  cluster_id: text,
  cluster_resource_group_name: text,
  network_resource_group_name: text,
  storage_resource_group_name: text,
});

/** Undefined if the outputs are another program's. */
export function firstReleaseRecord(found: unknown, config: StackConfig): PartialRecord | undefined {
  const outputs = firstOutputs.parse(found);
  const { network_resource_group_name: network, storage_resource_group_name: storage } = outputs;
  const made = { vnet: network, storage, aks: outputs.cluster_id, hpcc: outputs.eclwatch_url };
  const components = Object.entries(made).flatMap(([name, output]) => (output === undefined ? [] : [name]));
  if (components.length === 0) return undefined;

  const { settings } = readSettings(config.values, config.encrypted);
  const recordName = whereReadable(() => settings.a_record_name) ?? "eclwatch";
  const urls = [["eclwatch", outputs.eclwatch_url] as const, ["queries", outputs.roxie_url] as const];
  // With the settings in code, nothing tells an htpasswd file from no login.
  const ownLogin = whereReadable(() => ({
    kind: settings.authn_disabled ? "none" : "htpasswd",
    username: settings.admin_username,
  }));
  const { admin_username: username, tls_issuer: issuer = "selfsigned" } = outputs;
  return {
    schema: 1,
    release: "0.1.0",
    settings_from: holdsSettings(config) ? "config" : "code",
    components,
    resource_groups: [network, storage, outputs.cluster_resource_group_name].filter((group) => group !== undefined),
    cluster_id: outputs.cluster_id,
    namespace: outputs.hpcc_namespace,
    hpcc_version: holdsSettings(config) ? whereReadable(() => settings.hpcc_version ?? DEFAULT_HPCC) : undefined,
    endpoints: urls.flatMap(([kind, url]) => (url === undefined ? [] : endpointRecord(kind, url, recordName, issuer))),
    login: username === undefined ? ownLogin : { kind: "generated", username },
  };
}
