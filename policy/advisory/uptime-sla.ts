import { at } from "../../components/chart/reading";
import { CLUSTER } from "../reading/kinds";
import { resourcePolicy } from "../reading/rule";
import { asText } from "../reading/values";

export const uptimeSla = resourcePolicy({
  name: "uptime-sla",
  description: "The control plane has an uptime guarantee.",
  check: (cluster) => [
    cluster.kind === CLUSTER &&
      !["Standard", "Premium"].includes(asText(at(cluster.props, "sku", "tier"))) &&
      "The Free tier has no uptime SLA. Set cluster_sku_tier to Standard.",
  ],
});
