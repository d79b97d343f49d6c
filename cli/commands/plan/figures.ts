// The capacity plan and a month's bill, as the document that `plan --json` prints.
import { footprint, HOURS_PER_MONTH, quotas, summarize, usdPerJobHour } from "../../../components/capacity/cost";
import { hasQueryService, listRoxies } from "../../../components/capacity/topology";
import { MINUTES_PER_WEEK, runningSpans, SEASONS } from "../../../components/features/schedule/week";
import type { Capacity, ThorSize } from "../../../components/nodes/capacity";
import { surgeNodes } from "../../../components/nodes/pools";
import { PRICES_AS_OF } from "../../../components/nodes/vm-sizes";
import type { Settings } from "../../../components/plan/features";
import { type Draft, ifKnown } from "../../../components/plan/read";
import { usesInternalLoadBalancer } from "../../../components/vnet/addresses";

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

export interface PoolFigures {
  readonly name: string;
  readonly role: string;
  readonly vm_size: string;
  readonly cores: number;
  readonly memory_gib: number;
  readonly spot: boolean;
  readonly min_nodes: number;
  readonly max_nodes: number;
  readonly surge_nodes: number;
  readonly runs: readonly string[];
  readonly workers_per_node: number | null;
}

export interface CostFigures {
  readonly vcpus: number;
  readonly usd_per_month: number | null;
}

export interface ThorFigures {
  readonly workers: number;
  readonly max_jobs: number;
  readonly worker_cpus: number;
  readonly worker_memory_mib: number;
}

export interface RoxieFigures {
  readonly name: string;
  readonly channels: number;
  readonly replicas: number;
  readonly cpus: number;
  readonly memory_mib: number;
}

export interface BillFigures {
  readonly running_hours: number;
  readonly fixed: readonly FixedCost[];
  readonly idle_usd: number | null;
  readonly peak_usd: number | null;
}

export interface PlanFigures {
  readonly region: string;
  readonly summary: string;
  readonly pools: readonly PoolFigures[];
  /** The first of `thors`. */
  readonly thor: ThorFigures | null;
  readonly thors: readonly (ThorFigures & { name: string; usd_per_job_hour: number | null })[];
  /** As the settings give them, below helm_values. */
  readonly roxies: readonly RoxieFigures[];
  readonly quota: readonly { family: string; idle: number; peak: number; with_surge: number }[];
  readonly cost: {
    readonly idle: CostFigures;
    readonly peak: CostFigures;
    /** Null if it depends on an encrypted setting. */
    readonly bill: BillFigures | null;
    readonly hours_per_month: number;
    readonly prices_as_of: string;
    readonly unpriced_sizes: readonly string[];
    readonly leaves_out: readonly string[];
  };
}

const LEFT_OUT = ["disks", "storage accounts", "traffic", "monitoring", "DNS zones", "spot and other discounts", "tax"];

function thorFigures({ workers, maxJobs, worker }: ThorSize): ThorFigures {
  return { workers, max_jobs: maxJobs, worker_cpus: worker.milliCpu / 1000, worker_memory_mib: worker.memoryMiB };
}

function billFigures(settings: Settings, capacity: Capacity): BillFigures {
  const { runningHours, fixed, idleUsd = null, peakUsd = null } = billOf(settings, capacity);
  return { running_hours: runningHours, fixed, idle_usd: idleUsd, peak_usd: peakUsd };
}

export function planFigures(draft: Draft, planned: Capacity): PlanFigures {
  const { settings } = draft;
  const region = settings.aks_azure_region;
  const hasCluster = settings.components.includes("aks");
  const capacity: Capacity = hasCluster ? planned : { ...planned, pools: [], thors: [] };
  const { pools } = capacity;
  const [thor] = capacity.thors;
  const cost = (count: "minCount" | "maxCount"): CostFigures => {
    const { vcpus, usdPerMonth } = footprint(capacity, region, count);
    return { vcpus, usd_per_month: usdPerMonth ?? null };
  };
  const unpriced = pools.filter(({ vm }) => vm.usdPerHour[region] === undefined).map(({ vmSize }) => vmSize);
  return {
    region,
    summary: hasCluster ? summarize(capacity, region) : "Plan: no virtual machines, because components leaves out aks.",
    pools: pools.map((pool) => ({
      name: pool.name,
      role: pool.role,
      vm_size: pool.vmSize,
      cores: pool.vm.cores,
      memory_gib: pool.vm.memoryGiB,
      spot: pool.spot ?? false,
      min_nodes: pool.minCount,
      max_nodes: pool.maxCount,
      surge_nodes: surgeNodes(pool),
      runs: pool.runs,
      workers_per_node: pool.workersPerNode ?? null,
    })),
    thor: thor ? thorFigures(thor) : null,
    thors: capacity.thors.map((each) => ({
      name: each.name,
      ...thorFigures(each),
      usd_per_job_hour: usdPerJobHour(each, capacity, region) ?? null,
    })),
    roxies: (hasCluster ? listRoxies(settings) : []).map(({ name, channels, replicas, agent }) => ({
      name,
      channels,
      replicas,
      cpus: agent.milliCpu / 1000,
      memory_mib: agent.memoryMiB,
    })),
    quota: quotas(capacity).map(({ withSurge, ...quota }) => ({ ...quota, with_surge: withSurge })),
    cost: {
      idle: cost("minCount"),
      peak: cost("maxCount"),
      bill: ifKnown(draft, (known) => billFigures(known, capacity)) ?? null,
      hours_per_month: HOURS_PER_MONTH,
      prices_as_of: PRICES_AS_OF,
      unpriced_sizes: [...new Set(unpriced)],
      leaves_out: LEFT_OUT,
    },
  };
}
