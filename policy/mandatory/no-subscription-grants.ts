import { UNKNOWN } from "../../components/chart/reading";
import { shown, textOf } from "../reading/values";
import { resourcePolicy } from "../rule";

const IN_A_GROUP = /^\/*subscriptions\/[^/]+\/resourceGroups\/[^/]+/i;

export const noSubscriptionGrants = resourcePolicy({
  name: "no-subscription-grants",
  description: "No role is granted on a whole subscription, or above one.",
  check(grant) {
    if (grant.kind !== "authorization:RoleAssignment") return [];
    const { scope } = grant.props;
    // The id of a resource that is yet to be made. The update runs this rule again, before it makes the grant.
    if (scope === UNKNOWN) return [];
    return [
      !IN_A_GROUP.test(textOf(scope)) &&
        `The grant's scope is ${shown(scope)}. Set scope to a resource group or a resource; resource_owners and ` +
          "cluster_admins grant on this stack's own.",
    ];
  },
});
