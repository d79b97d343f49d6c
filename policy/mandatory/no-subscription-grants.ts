import { UNKNOWN } from "../../components/chart/reading";
import { resourcePolicy } from "../reading/rule";
import { asText, describeValue } from "../reading/values";

const IN_A_GROUP = /^\/*subscriptions\/[^/]+\/resourceGroups\/[^/]+/i;

export const noSubscriptionGrants = resourcePolicy({
  name: "no-subscription-grants",
  description: "No role is granted on a whole subscription, or above one.",
  check(grant) {
    if (grant.kind !== "authorization:RoleAssignment") return [];
    const { scope } = grant.props;
    // The scope is the id of a resource that does not exist yet. The update runs this rule again, before it makes the grant.
    if (scope === UNKNOWN) return [];
    return [
      !IN_A_GROUP.test(asText(scope)) &&
        `The grant's scope is ${describeValue(scope)}. Set scope to a resource group or a resource; resource_owners and ` +
          "cluster_admins grant on this stack's own.",
    ];
  },
});
