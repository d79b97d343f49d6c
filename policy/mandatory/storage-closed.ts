import { at, UNKNOWN } from "../../components/chart/reading";
import { STORAGE_ACCOUNT } from "../reading/kinds";
import { ALLOW_LIST_OPTIONS, type AllowListLimit, whyOpen } from "../reading/ranges";
import { resourcePolicy } from "../reading/rule";
import { describeValue } from "../reading/values";

export const storageClosed = resourcePolicy<AllowListLimit>({
  name: "storage-closed",
  description: "A storage account's firewall admits listed networks only.",
  options: ALLOW_LIST_OPTIONS,
  check(account, limit) {
    if (account.kind !== STORAGE_ACCOUNT || account.props.publicNetworkAccess === "Disabled") return [];
    // Azure's SDK hides the whole firewall while one subnet's id in it is unknown. The update runs this rule again,
    // before it makes the account.
    if (account.props.networkRuleSet === UNKNOWN) return [];
    const action = at(account.props, "networkRuleSet", "defaultAction");
    const rules = at(account.props, "networkRuleSet", "ipRules") ?? [];
    const ranges = Array.isArray(rules) ? rules.map((rule) => at(rule, "iPAddressOrRange")) : rules;
    // Here, unlike elsewhere, an empty list admits nobody.
    const why = Array.isArray(ranges) && ranges.length === 0 ? undefined : whyOpen(ranges, limit);
    return [
      action !== "Deny" &&
        `networkRuleSet.defaultAction is ${describeValue(action)}, and NFS has no other guard. Set it to "Deny", and admit ` +
          "networks with infrastructure_pipeline_subnet_ids.",
      why !== undefined &&
        `The account is open to the world: ${why}. Narrow infrastructure_pipeline_allowed_ip_ranges, or landing_zone_ip_cidr_list for a landing zone.`,
    ];
  },
});
