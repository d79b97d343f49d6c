import { cidr, cidrs, objectId, principals } from "../../settings/azure-kinds";
import { defaulted, optional, type ValuesOf } from "../../settings/define";
import { line, mapOf, oneOf, text, yesOrNo } from "../../settings/kinds";
import type { NetworkSettings } from "../../vnet/settings";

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
