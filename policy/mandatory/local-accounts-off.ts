import { CLUSTER } from "../reading/kinds";
import { resourcePolicy } from "../reading/rule";
import { describeValue } from "../reading/values";

export const localAccountsOff = resourcePolicy({
  name: "local-accounts-off",
  description: "A cluster has no local administrator, so everyone signs in through Microsoft Entra.",
  check(cluster) {
    if (cluster.kind !== CLUSTER) return [];
    const { disableLocalAccounts } = cluster.props;
    return [
      disableLocalAccounts !== true &&
        `disableLocalAccounts is ${describeValue(disableLocalAccounts)}. Set it to true, as AksCluster does, and name ` +
          "administrators in cluster_admins.",
    ];
  },
});
