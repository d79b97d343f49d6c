import { at, textOf } from "../reading/values";
import { resourcePolicy } from "../rule";

export const uptimeSla = resourcePolicy({
  name: "uptime-sla",
  description: "The control plane has an uptime guarantee.",
  check: (cluster) => [
    cluster.kind === "ManagedCluster" &&
      !["Standard", "Premium"].includes(textOf(at(cluster.props, "sku", "tier"))) &&
      "The free tier has none. Set cluster_sku_tier to Standard.",
  ],
});
