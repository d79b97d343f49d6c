// Values that may work, and so get a warning, but that look like a slip or that Azure is reported to refuse.
import type { Capacity } from "../capacity";
import { peakNodes } from "../capacity/cost";
import { addressCount, canonicalCidr } from "../util/cidr";
import { nodeSubnetOf } from "../chart/endpoints";
import { whereReadable } from "../settings/read";
import { isSettingName, type Settings } from "./features";
import { ownerTags } from "../settings/tags";
import { RESERVED_WORD } from "../settings/names";
import { takesNodeAddress } from "../vnet/checks";
import { doubtAboutRegion } from "../settings/regions";

/** AKS copies the cluster's tags to its private DNS zone: Azure/AKS#3038. */
const PRIVATE_ZONE_TAGS = 15;

/** Each range that was typed with host bits, which reading it has cleared. */
function widenedRanges(key: string, typed: unknown, settings: Settings, secret: boolean): string[] {
  if (!isSettingName(key)) return [];
  const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value ?? ""));
  const rangesIn = (value: unknown): string[] =>
    (textOf(value).match(/(\d{1,3}\.){3}\d{1,3} ?\/ ?\d{1,2}/g) ?? []).map((range) => range.replaceAll(" ", ""));
  const read = new Set(rangesIn(settings[key]));
  return rangesIn(typed).flatMap((written) => {
    const range = canonicalCidr(written);
    if (range === undefined || read.has(written) || !read.has(range)) return [];
    const count = addressCount(range).toLocaleString("en-US");
    const reading = secret ? "A range has host bits, and is read as its network" : `${written} is read as ${range}`;
    return `${key}: ${reading}, which is ${count} addresses. Write that if you mean it; /32 is one address.`;
  });
}

function tooManyTags(s: Settings): string | false {
  // The cluster also has the tag of its revision.
  const excess = Object.keys(ownerTags(s)).length + 1 - PRIVATE_ZONE_TAGS;
  return (
    excess > 0 &&
    s.components.includes("aks") &&
    s.cluster_private_cluster &&
    s.cluster_private_dns_zone_id === undefined &&
    `extra_tags: AKS copies the cluster's tags to its private DNS zone, which is reported to refuse more than ${PRIVATE_ZONE_TAGS}. Remove ${excess}, or set cluster_private_dns_zone_id.`
  );
}

export function suspiciousValues(
  typed: Readonly<Record<string, unknown>>,
  settings: Settings,
  capacity: Capacity | undefined,
  secretKeys: readonly string[],
): string[] {
  const doubts: ((s: Settings) => string[] | string | false)[] = [
    ...Object.entries(typed).map(
      ([key, value]) =>
        (s: Settings) =>
          widenedRanges(key, value, s, secretKeys.includes(key)),
    ),
    tooManyTags,
    ({ aks_azure_region: region, allowed_regions: allowed }) => {
      const doubt = doubtAboutRegion(region);
      return doubt !== undefined && allowed.includes(region) && `aks_azure_region ${region}: ${doubt}`;
    },
    (s) =>
      RESERVED_WORD.test(s.cluster_api_host_name ?? "") &&
      "cluster_api_host_name: Azure may refuse a name that holds microsoft or windows, or starts with login.",
    (s) =>
      capacity !== undefined &&
      s.cluster_subnet_id === undefined &&
      takesNodeAddress(s, nodeSubnetOf(s.vnet_cidr), peakNodes(capacity)) &&
      "hpcc_internal_ip: Nodes take the subnet's lowest addresses, so one may hold this when HPCC needs it. Choose one near the top.",
  ];
  return doubts.flatMap((doubt) => whereReadable(() => doubt(settings)) ?? []).filter((text) => text !== false);
}
