import { at } from "../../components/chart/reading";
import { CLUSTER } from "../reading/kinds";
import { resourcePolicy } from "../reading/rule";

export const defenderForContainers = resourcePolicy({
  name: "defender-for-containers",
  description: "Microsoft Defender's sensor runs on the nodes.",
  check: (cluster) => [
    cluster.kind === CLUSTER &&
      at(cluster.props, "securityProfile", "defender", "securityMonitoring", "enabled") !== true &&
      "Defender for Containers, a paid service, is off. Set securityProfile.defender with a transform (docs/library.md).",
  ],
});
