// The stack output `deployment`, from the plan and from what the components made.
import * as pulumi from "@pulumi/pulumi";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { AksCluster } from "../aks";
import type { HpccRelease } from "../hpcc";
import type { HpccBackup } from "../features/backup/jobs";
import type { BackupRepository } from "../features/backup/repository";
import type { LandingZones } from "../features/landing-zones/component";
import { overdueHours } from "../features/backup/plan";
import {
  type DeploymentRecord,
  endpointRecord,
  type EndpointRecord,
  type EngineRecord,
  featuresOf,
  OWN_ISSUER,
  poolRecords,
  RECORD_SCHEMA,
  RELEASE,
} from "../state/record";
import { type EndpointKind, tlsIssuer } from "../chart/endpoints";
import { plannedValues } from "../plan/values";
import type { Login } from "../features/logins/plan";
import type { Plan } from "../plan";
import { readSettings } from "../settings/read";
import type { Settings } from "../plan/features";
import type { Volume } from "../shared/contracts";
import type { ExternalStorage } from "../storage";
import type { Vnet } from "../vnet";
import { plannedHpcc } from "./lookups/versions";
import type { ResolvedPlan } from "./resolve";
import { stackSettings } from "./stack-settings";

/** What `deploy` made. Each is absent when the setting `components` leaves it out, or nothing asks for it. */
export interface Components {
  /** With `cluster_subnet_id`, it only holds that id. */
  readonly vnet?: Vnet;
  /** The accounts behind HPCC's planes. */
  readonly storage?: ExternalStorage;
  /** With `landing_zones`. */
  readonly zones?: LandingZones;
  /** The cluster. Its `access.provider` serves Kubernetes objects of your own. */
  readonly aks?: AksCluster;
  /** HPCC itself. */
  readonly hpcc?: HpccRelease;
  /** With `backup`. */
  readonly repository?: BackupRepository;
  /** With `backup` or `restore_from`. */
  readonly backup?: HpccBackup;
}

export function deploymentOutput(
  plan: ResolvedPlan,
  { vnet, storage, zones, aks, hpcc, repository, backup }: Components,
): pulumi.Output<DeploymentRecord> {
  const { settings, capacity, chart } = plan;
  const groups = [
    vnet?.resourceGroup?.name,
    storage?.resourceGroupName,
    zones?.resourceGroup?.name,
    aks?.resourceGroup.name,
    repository?.resourceGroup.name,
  ];
  const lastHpcc = hpcc ? plannedHpcc(plan).version : storage && plan.deployed.hpccVersion;
  return pulumi.output({
    schema: RECORD_SCHEMA,
    release: RELEASE,
    settings_from: areInConfig(settings) ? "config" : "code",
    region: settings.aks_azure_region,
    components: [...settings.components],
    features: featuresOf(settings),
    resource_groups: groups.filter((group) => group !== undefined),
    ...(aks && { cluster_id: aks.clusterId }),
    pools: aks ? poolRecords(capacity) : [],
    planes: planeRecords([storage, zones].flatMap((each) => each?.volumes ?? [])),
    engines: hpcc ? engineRecords(plan) : [],
    endpoints: hpcc ? endpointRecords(settings, hpcc) : [],
    ...(hpcc && { hpcc_version: chart.version, namespace: hpcc.namespace, login: loginRecord(plan.login) }),
    ...(backup && {
      backup: {
        namespace: backup.namespace,
        ...(repository && { account_id: repository.accountId, overdue_hours: overdueHours(settings) }),
        ...(settings.restore_from !== undefined && { restore_from: settings.restore_from }),
      },
    }),
    ...(lastHpcc !== undefined && { data_hpcc_version: lastHpcc }),
  });
}

/** Compared by value, so that a program which passes its config on to `deploy` counts too. */
function areInConfig(deployed: Settings): boolean {
  const { settings, faults } = readSettings(stackSettings().typed);
  return faults.length === 0 && isDeepStrictEqual({ ...settings }, { ...deployed });
}

function planeRecords(volumes: readonly Volume[]): pulumi.Output<DeploymentRecord["planes"]> {
  const planes = volumes.filter(({ device }) => device.index === 0).map(({ device }) => device.plane);
  return pulumi.output(
    planes.map(({ name, category, prefix }) => ({
      name,
      category,
      prefix,
      devices: volumes
        .filter(({ device }) => device.plane.name === name)
        .map((volume) => ({
          resource_group: volume.resourceGroupName,
          account: volume.accountName,
          name: volume.name,
          protocol: volume.protocol,
        })),
    })),
  );
}

const chartEntries = z.array(
  z.object({ name: z.string(), type: z.string().optional(), disabled: z.unknown().optional() }),
);

function engineRecords({ settings, capacity, chart }: Plan): EngineRecord[] {
  const { merged } = plannedValues(settings, capacity, chart);
  const listed = (list: string, kind: string): EngineRecord[] =>
    (chartEntries.safeParse(merged[list]).data ?? [])
      .filter(({ disabled }) => disabled !== true)
      .map(({ name, type = kind }) => ({ name, kind: type }));
  return [...listed("eclagent", "hthor"), ...listed("thor", "thor"), ...listed("roxie", "roxie")];
}

function endpointRecords(settings: Settings, { eclwatchUrl, roxieUrl }: HpccRelease): pulumi.Output<EndpointRecord>[] {
  const issuer = settings.tls_certificate === undefined ? tlsIssuer(settings) : OWN_ISSUER;
  const at = (kind: EndpointKind, url: pulumi.Output<string>): pulumi.Output<EndpointRecord> =>
    url.apply((known) => endpointRecord(kind, known, settings.a_record_name, issuer));
  return [at("eclwatch", eclwatchUrl), ...(roxieUrl ? [at("queries", roxieUrl)] : [])];
}

function loginRecord({ kind, username, entra }: Login): DeploymentRecord["login"] {
  return { kind, ...(username !== undefined && { username }), ...(entra && { entra }) };
}
