// The settings that say who may reach and use the stack, and the allow-lists that follow from them.
import { cidr, cidrs, objectId, principals } from "../../settings/azure-kinds";
import { defaulted, optional, type ValuesOf } from "../../settings/define";
import { line, mapOf, oneOf, text, yesOrNo } from "../../settings/kinds";
import { EVERYWHERE } from "../../util/cidr";
import { type NetworkSettings, usesInternalLoadBalancer } from "../../vnet/settings";

export const ACCESS_SETTINGS = {
  aks_admin_ip_cidr_map: defaulted(
    mapOf(
      text("a name of up to 100 characters", line(100)),
      cidr,
      200,
      "a map from a name to a public address or range",
    ),
    {},
    "Who may reach the Kubernetes API and ECL Watch.",
    { secrecy: "allowed" },
  ),
  detect_admin_ip: defaulted(
    yesOrNo,
    true,
    "Look up the deploying machine's public address over HTTPS, and allow it too.",
  ),
  hpcc_user_ip_cidr_list: defaulted(
    cidrs(500),
    [],
    "Who else may reach ECL Watch and the query service. `0.0.0.0/0` makes them public.",
    { secrecy: "allowed" },
  ),
  my_azure_id: optional(objectId, "whoever deploys", "A cluster administrator, besides whoever deploys."),
  cluster_admins: defaulted(principals, [], "More cluster administrators."),
  cluster_users: defaulted(
    principals,
    [],
    "Who may fetch the kubeconfig. That alone gives no rights inside the cluster.",
  ),
  cluster_viewers: defaulted(principals, [], "Who may fetch the kubeconfig and read everything but Secrets."),
  resource_owners: defaulted(
    principals,
    [],
    "Who is Owner of the resource groups that hold the network, the data and the cluster itself.",
  ),
  kubelogin_mode: defaulted(
    oneOf(["azurecli", "spn", "workloadidentity", "msi", "azurepipelines", "azd"]),
    "azurecli",
    "How `kubelogin` signs in to the cluster. All but `azurecli` and `azd` read the `ARM_*` variables. On GitHub, use `workloadidentity`.",
  ),
};

export type AccessSettings = NetworkSettings & ValuesOf<typeof ACCESS_SETTINGS>;

export function needsDeployerAddress(settings: AccessSettings): boolean {
  const publicApi = settings.components.includes("aks") && !settings.cluster_private_cluster;
  const publicHpcc = settings.components.includes("hpcc") && !usesInternalLoadBalancer(settings);
  return settings.detect_admin_ip && (publicApi || publicHpcc);
}

function rangeSet(ranges: readonly string[], deployerAddress?: string): string[] {
  return [...new Set([...ranges, ...(deployerAddress === undefined ? [] : [`${deployerAddress}/32`])])].sort();
}

/** Who may reach a public API server. */
export function apiAllowList(settings: AccessSettings, deployerAddress?: string): string[] {
  const { aks_admin_ip_cidr_map: admins, infrastructure_pipeline_allowed_ip_ranges: pipelines } = settings;
  return rangeSet([...Object.values(admins), ...pipelines, ...settings.cluster_egress_ips], deployerAddress);
}

/** Who may reach ECL Watch and the query service. */
export function hpccAllowList(settings: AccessSettings, deployerAddress?: string): string[] {
  const users = settings.hpcc_user_ip_cidr_list;
  if (users.includes(EVERYWHERE)) return [EVERYWHERE];
  // An internal load balancer never sees the administrators' public addresses.
  if (usesInternalLoadBalancer(settings)) return rangeSet(users);
  return rangeSet([...users, ...Object.values(settings.aks_admin_ip_cidr_map)], deployerAddress);
}
