import { at, named } from "../reading/values";
import { resourcePolicy } from "../rule";

export const containerInsights = resourcePolicy({
  name: "container-insights",
  description: "Container Insights watches the workloads.",
  check: (cluster) => [
    cluster.kind === "ManagedCluster" &&
      at(named(cluster.props.addonProfiles, "omsagent"), "enabled") !== true &&
      "The containers' logs are not kept. Set aks_logging_monitoring_enabled.",
  ],
});
