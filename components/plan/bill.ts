// A month's bill: the virtual machines for the hours that the schedule runs them, and what is billed all the time.
import { footprint, HOURS_PER_MONTH } from "../capacity/cost";
import { hasQueryService } from "../capacity/topology";
import { MINUTES_PER_WEEK, runningSpans, SEASONS } from "../features/schedule/week";
import type { Capacity } from "../nodes/capacity";
import { usesInternalLoadBalancer } from "../vnet/addresses";
import type { Settings } from "./features";

/** docs/sizing.md has their sources. */
const USD_PER_HOUR = { standardTier: 0.1, natGateway: 0.045, loadBalancer: 0.025, publicAddress: 0.005 };

export interface FixedCost {
  readonly item: string;
  readonly count: number;
  readonly usd: number;
}

export interface Bill {
  readonly runningHours: number;
  readonly fixed: readonly FixedCost[];
  /** With every pool at its minimum, and at its maximum. Undefined if a size in use has no price. */
  readonly idleUsd: number | undefined;
  readonly peakUsd: number | undefined;
}

/** A schedule with only one of its two times leaves the other to a person, so it counts as the whole month. */
function runningHours(schedule: NonNullable<Settings["aks_schedule"]>): number {
  if (schedule.start === undefined) return HOURS_PER_MONTH;
  const weekly = runningSpans(schedule, SEASONS[0]).reduce((sum, { minutes }) => sum + minutes, 0);
  return Math.round((HOURS_PER_MONTH * weekly) / MINUTES_PER_WEEK);
}

function fixedCosts(settings: Settings): FixedCost[] {
  const { components, cluster_outbound_type: outbound } = settings;
  const cluster = components.includes("aks");
  const endpoints = components.includes("hpcc") ? 1 + Number(hasQueryService(settings)) : 0;
  const internal = usesInternalLoadBalancer(settings);
  const [inward, outward] = [internal ? 0 : endpoints, Number(cluster && outbound === "loadBalancer")];
  // With a subnet of the user's own, the gateway is theirs too.
  const gateways = Number(
    outbound === "natGateway" && components.includes("vnet") && settings.cluster_subnet_id === undefined,
  );
  const items: [item: string, count: number, usdPerHour: number][] = [
    ["Standard tier", Number(cluster && settings.cluster_sku_tier === "Standard"), USD_PER_HOUR.standardTier],
    ["NAT gateway", gateways, USD_PER_HOUR.natGateway],
    ["Load balancer", Number(inward + outward > 0) + Number(internal && endpoints > 0), USD_PER_HOUR.loadBalancer],
    ["Public address", inward + outward + gateways, USD_PER_HOUR.publicAddress],
  ];
  return items
    .filter(([, count]) => count > 0)
    .map(([item, count, price]) => ({ item, count, usd: Number((count * price * HOURS_PER_MONTH).toFixed(2)) }));
}

export function billOf(settings: Settings, capacity: Capacity): Bill {
  const [hours, fixed] = [runningHours(settings.aks_schedule ?? {}), fixedCosts(settings)];
  const total = (count: "minCount" | "maxCount"): number | undefined => {
    const machines = footprint(capacity, settings.aks_azure_region, count).usdPerMonth;
    if (machines === undefined) return undefined;
    return Math.round(fixed.reduce((sum, { usd }) => sum + usd, (machines * hours) / HOURS_PER_MONTH));
  };
  return { runningHours: hours, fixed, idleUsd: total("minCount"), peakUsd: total("maxCount") };
}
