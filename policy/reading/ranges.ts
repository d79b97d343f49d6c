// Whether an allow-list keeps the world out. Looking for 0.0.0.0/0 is not enough: two /1 ranges also cover every address.
import { IPv6 } from "ipaddr.js";
import { UNKNOWN } from "../../components/chart/reading";
import { canonicalCidr, isOpen, isPrivate, prefixLength, WIDEST_PREFIX } from "../../components/util/cidr";
import { describeValue, asText } from "./values";

export interface AllowListLimit {
  readonly widestPrefix: number;
}

export const ALLOW_LIST_OPTIONS = {
  widestPrefix: {
    type: "integer",
    minimum: 1,
    maximum: 32,
    default: WIDEST_PREFIX,
    description: "An allow-list is open if it holds more public addresses than one range with this prefix.",
  },
} as const;

/** A whole internet provider is allocated a range of this size. */
const WIDEST_IPV6_PREFIX = 32;

/** Why a list counts as open, or undefined. An entry that a preview does not know is checked during the update. */
export function whyOpen(list: unknown, { widestPrefix }: AllowListLimit): string | undefined {
  if (!Array.isArray(list)) return `its allow-list is ${describeValue(list)}`;
  if (list.length === 0) return "its allow-list is empty";
  const entries = list.filter((entry) => entry !== UNKNOWN).map((entry) => asText(entry).trim());
  const invalid = entries.find((entry) => canonicalCidr(entry) === undefined && !isNarrowIpv6(entry));
  if (invalid !== undefined) return `its allow-list holds ${describeValue(invalid)}`;

  const ranges = [...new Set(entries.flatMap((entry) => canonicalCidr(entry) ?? []))].filter(
    (range) => !isPrivate(range),
  );
  if (!isOpen(ranges, widestPrefix)) return undefined;
  ranges.sort((a, b) => prefixLength(a) - prefixLength(b));
  const widest = ranges.slice(0, 3).join(", ") + (ranges.length > 3 ? " and more" : "");
  return `its allow-list (${widest}) is wider than a /${widestPrefix}`;
}

function isNarrowIpv6(entry: string): boolean {
  return IPv6.isValidCIDR(entry) && IPv6.parseCIDR(entry)[1] >= WIDEST_IPV6_PREFIX;
}
