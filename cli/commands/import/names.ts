// What became of each variable, in every version of the Terraform module.
import type { SettingName } from "../../../components/plan/features";

/** The lite Terraform declared these and never used them. */
export const NEWLY_EFFECTIVE: readonly SettingName[] = [
  "aks_admin_ip_cidr_map",
  "aks_max_node_count",
  "aks_node_size",
  "enable_premium_storage",
  "extra_tags",
  "storage_lz_gb",
];

/** The variables that are settings of the same name. */
export const KEPT: readonly SettingName[] = [
  ...NEWLY_EFFECTIVE,
  "a_record_name",
  "admin_username",
  "aks_4nodepools",
  "aks_admin_email",
  "aks_admin_name",
  "aks_azure_region",
  "aks_dns_zone_name",
  "aks_dns_zone_resource_group_name",
  "aks_enable_roxie",
  "aks_logging_monitoring_enabled",
  "authn_htpasswd_filename",
  "enable_code_security",
  "enable_thor",
  "external_storage_desired",
  "hpcc_namespace",
  "hpcc_user_ip_cidr_list",
  "hpcc_version",
  "my_azure_id",
  "storage_data_gb",
  "thor_max_jobs",
  "thor_num_workers",
  "thor_worker_cpus",
];

export const RENAMED: ReadonlyMap<string, SettingName> = new Map([
  ["admin_email", "aks_admin_email"],
  ["admin_ip_cidr_map", "aks_admin_ip_cidr_map"],
  ["admin_name", "aks_admin_name"],
  ["aks_nodepools_max_capacity", "aks_max_node_count"],
  ["authorized_ip_cidr", "aks_admin_ip_cidr_map"],
  ["azure_region", "aks_azure_region"],
  ["dns_zone_name", "aks_dns_zone_name"],
  ["dns_zone_resource_group_name", "aks_dns_zone_resource_group_name"],
  ["enable_roxie", "aks_enable_roxie"],
  ["hpcc_image_name", "hpcc_image"],
  ["ignore_external_storage", "external_storage_desired"],
  ["max_node_count", "aks_max_node_count"],
  ["node_size", "aks_node_size"],
  ["product_name", "name_prefix"],
]);

const ONE_ACCOUNT =
  "One Azure Files account cannot be attached: existing_storage takes an account for Dali, one for the services and " +
  "others for data. Set external_storage_desired and copy the files over.";

/** The variables that no setting replaces, each with what to do instead. */
export const WITHOUT_COUNTERPART: ReadonlyMap<string, string> = new Map([
  ["auto_connect", "The output aks_login holds the command that connects to the cluster."],
  ["enable_elk", "aks_logging_monitoring_enabled collects logs in Azure Monitor."],
  ["enable_rbac_ad", "The cluster always signs people in through Microsoft Entra."],
  ["storage_account_name", ONE_ACCOUNT],
  ["storage_account_resource_group_name", "See storage_account_name."],
]);

export const POOLS = ["serv", "spray", "roxie", "thor"] as const;

export const POOL_VARIABLES: readonly string[] = [
  "aks_capacity",
  "aks_node_sizes",
  "aks_thorpool_max_capacity",
  ...POOLS.map((pool) => `aks_${pool}_node_size`),
];

export const KNOWN_NAMES: readonly string[] = [
  ...KEPT,
  ...RENAMED.keys(),
  ...WITHOUT_COUNTERPART.keys(),
  ...POOL_VARIABLES,
];
