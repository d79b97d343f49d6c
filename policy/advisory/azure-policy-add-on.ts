import { at } from "../../components/chart/reading";
import { CLUSTER } from "../reading/kinds";
import { resourcePolicy } from "../reading/rule";
import { getIgnoringCase } from "../reading/values";

export const azurePolicyAddOn = resourcePolicy({
  name: "azure-policy-add-on",
  description: "Azure Policy is enforced inside the cluster.",
  check: (cluster) => [
    cluster.kind === CLUSTER &&
      at(getIgnoringCase(cluster.props.addonProfiles, "azurepolicy"), "enabled") !== true &&
      "The Azure Policy add-on is off. Set addonProfiles.azurepolicy.enabled with a transform (docs/library.md).",
  ],
});
