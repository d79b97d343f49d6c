import { at } from "../../components/chart/reading";
import { CLUSTER } from "../reading/kinds";
import { resourcePolicy } from "../reading/rule";
import { getIgnoringCase } from "../reading/values";

export const containerInsights = resourcePolicy({
  name: "container-insights",
  description: "Container Insights watches the workloads.",
  check: (cluster) => [
    cluster.kind === CLUSTER &&
      at(getIgnoringCase(cluster.props.addonProfiles, "omsagent"), "enabled") !== true &&
      "Container Insights is off, so the containers' logs are not kept. Set aks_logging_monitoring_enabled.",
  ],
});
