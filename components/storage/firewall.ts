import type { types } from "@pulumi/azure-native";
import type * as pulumi from "@pulumi/pulumi";
import { addressAt, addressCount, prefixLength } from "../util/cidr";
import { type InputList, whenKnown, whenListed } from "../shared/inputs";

export interface FirewallOptions {
  /** The node subnet. It needs the Microsoft.Storage service endpoint. */
  readonly subnetId: pulumi.Input<string>;
  /** More subnets that may reach the accounts. */
  readonly allowedSubnetIds?: InputList<string>;
  /** Public ranges that may reach the accounts. */
  readonly allowedRanges?: InputList<string>;
}

/** NFS has no login, so this is all that guards the data. */
export function firewall({
  subnetId,
  allowedSubnetIds = [],
  allowedRanges = [],
}: FirewallOptions): types.input.storage.NetworkRuleSetArgs {
  return {
    defaultAction: "Deny",
    bypass: "None",
    virtualNetworkRules: whenListed(allowedSubnetIds, (more) =>
      [subnetId, ...more].map((virtualNetworkResourceId) => ({
        virtualNetworkResourceId,
        action: "Allow",
      })),
    ),
    ipRules: whenKnown(allowedRanges, (ranges) =>
      [...new Set(ranges.flatMap(asStorageRules))].map((iPAddressOrRange) => ({
        iPAddressOrRange,
        action: "Allow",
      })),
    ),
  };
}

/** Storage takes no /31 or /32, only their single addresses. */
function asStorageRules(range: string): string[] {
  return prefixLength(range) < 31
    ? [range]
    : Array.from({ length: addressCount(range) }, (_, offset) => addressAt(range, offset));
}
