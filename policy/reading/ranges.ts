// Whether an allow-list keeps the world out. Looking for 0.0.0.0/0 is not enough: two /1 ranges also cover every address.
import { IPv4, IPv6 } from "ipaddr.js";
import { UNKNOWN } from "../../components/chart/reading";
import { addressCount, canonicalCidr, overlaps, prefixLength } from "../../components/util/cidr";
import { describeValue, asText } from "./values";

export interface AllowListLimit {
  readonly widestPrefix: number;
}

export const ALLOW_LIST_OPTIONS = {
  widestPrefix: {
    type: "integer",
    minimum: 1,
    maximum: 32,
    default: 8,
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

  const ranges = outermost(entries.flatMap((entry) => canonicalCidr(entry) ?? [])).filter((range) => !isPrivate(range));
  const addresses = ranges.reduce((sum, range) => sum + addressCount(range), 0);
  if (addresses <= 2 ** (32 - widestPrefix)) return undefined;
  const widest = ranges.slice(0, 3).join(", ") + (ranges.length > 3 ? " and more" : "");
  return `its allow-list (${widest}) is wider than a /${widestPrefix}`;
}

/** The ranges that lie inside no other, widest first. */
function outermost(ranges: readonly string[]): string[] {
  const sorted = ranges.toSorted((a, b) => prefixLength(a) - prefixLength(b));
  return sorted.filter((range, index) => !sorted.slice(0, index).some((wider) => overlaps(wider, range)));
}

function isPrivate(range: string): boolean {
  const ends = [IPv4.networkAddressFromCIDR(range), IPv4.broadcastAddressFromCIDR(range)];
  return ends.every((address) => ["private", "carrierGradeNat"].includes(address.range()));
}

function isNarrowIpv6(entry: string): boolean {
  return IPv6.isValidCIDR(entry) && IPv6.parseCIDR(entry)[1] >= WIDEST_IPV6_PREFIX;
}
