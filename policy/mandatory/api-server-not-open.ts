import { at } from "../../components/chart/reading";
import { CLUSTER } from "../reading/kinds";
import { ALLOW_LIST_OPTIONS, type AllowListLimit, whyOpen } from "../reading/ranges";
import { howToWaive, resourcePolicy } from "../reading/rule";

const name = "api-server-not-open";

export const apiServerNotOpen = resourcePolicy<AllowListLimit>({
  name,
  description: "The Kubernetes API is private, or admits listed addresses only.",
  options: ALLOW_LIST_OPTIONS,
  check(cluster, limit) {
    if (cluster.kind !== CLUSTER) return [];
    const access = cluster.props.apiServerAccessProfile;
    if (at(access, "enablePrivateCluster") === true) return [];
    const why = whyOpen(at(access, "authorizedIPRanges"), limit);
    return [
      why !== undefined &&
        `The Kubernetes API is open to the world: ${why}. List narrow ranges in aks_admin_ip_cidr_map and ` +
          `infrastructure_pipeline_allowed_ip_ranges, or set cluster_private_cluster. ${howToWaive(name, cluster)}`,
    ];
  },
});
