// The backups of a whole deployment.
import * as pulumi from "@pulumi/pulumi";
import { resourceGroupArgs } from "../../settings/general";
import type { Planned, Wiring } from "../../shared/feature";
import { type Rights, rule } from "../../shared/rights";
import type { DeploymentRecord } from "../../state/record";
import { registryLogin } from "../registry/settings";
import type { HpccBackupArgs } from "./args";
import { reportOnBackups } from "./health-pod";
import { BACKUP_JOBS, backupNamespace, RESTORE_LOCK } from "./in-cluster";
import { HpccBackup } from "./jobs";
import { backupOf, backupSizeOf, runsRestic } from "./plan";
import { BackupRepository } from "./repository";
import type { BackupSettings } from "./settings";
import { OVERDUE_HOURS } from "./standing";

export interface BackupOutputs {
  /** What another stack needs to restore this one's backups. */
  readonly backup_account_id?: pulumi.Output<string>;
  readonly backup_password?: pulumi.Output<string>;
}

export interface BackupComponents {
  /** With `backup`. */
  readonly repository?: BackupRepository;
  /** With `backup` or `restore_from`. */
  readonly backup?: HpccBackup;
}

/** @param hpcc What the Jobs need of the running HPCC. Without it, only the repository is made. */
export function deployBackup(
  plan: Wiring<BackupSettings> & Planned,
  subnetId: pulumi.Input<string>,
  hpcc: (Pick<HpccBackupArgs, "cluster" | "volumes"> & { readonly release: pulumi.Resource }) | undefined,
  opts: pulumi.ComponentResourceOptions,
): BackupComponents {
  const { settings, inputs, capacity, hpccVersion } = plan;
  const site = { ...resourceGroupArgs(settings), inDeployment: true };
  const schedule = backupOf(settings);
  const storage = {
    ...site,
    subnetId,
    ...schedule,
    keyVaultId: inputs.key_vault_id,
    passwordVersion: settings.backup?.password_version,
  };
  const repository = schedule && new BackupRepository("repository", storage, opts);
  if (hpcc === undefined || !runsRestic(settings)) return { repository };
  const { restore_from: accountId, restic_image: reference } = settings;
  const password = inputs.restore_password;
  const exclusiveSubnet = settings.cluster_subnet_id === undefined;
  const args = {
    ...site,
    ...hpcc,
    repository,
    hpccVersion,
    hpccNamespace: settings.hpcc_namespace,
    schedule,
    restoreFrom: accountId === undefined ? undefined : { accountId, password, subnetId, exclusiveSubnet },
    image: { reference, credentials: registryLogin(inputs, reference) },
    size: backupSizeOf(settings),
    pools: capacity.pools,
  };
  const backup = new HpccBackup("backup", args, pulumi.mergeOptions(opts, { dependsOn: hpcc.release }));
  if (repository) reportOnBackups(plan, hpcc.cluster.access, backup);
  return { repository, backup };
}

/** What the functions of in-cluster.ts need, for whoever stops the cluster from inside it. */
export function rightsForStop({ hpcc_namespace: namespace }: BackupSettings, { backup }: BackupComponents): Rights[] {
  const jobs = [
    rule("batch", ["cronjobs"], ["get"], [BACKUP_JOBS.take]),
    rule("batch", ["jobs"], ["get", "list", "create", "delete"]),
  ];
  return [
    { label: "namespaces", rules: [rule("", ["namespaces"], ["get"], [backupNamespace(namespace)])] },
    { label: "restore", namespace, rules: [rule("", ["configmaps"], ["get"], [RESTORE_LOCK])] },
    ...(backup ? [{ label: "backup", namespace: backup.namespace, rules: jobs }] : []),
  ];
}

/** Its part of the output `deployment`. */
export function backupRecord(
  settings: BackupSettings,
  { repository, backup }: BackupComponents & { readonly backup: HpccBackup },
  subnetId: pulumi.Input<string> | undefined,
): pulumi.Output<Pick<DeploymentRecord, "backup">> {
  return pulumi.output({
    backup: {
      namespace: backup.namespace,
      ...(repository && { account_id: repository.accountId, overdue_hours: OVERDUE_HOURS }),
      ...(settings.restore_from !== undefined && { restore_from: settings.restore_from, subnet_id: subnetId }),
    },
  });
}
