// The capacity plan and a month's bill, as the document that `plan --json` prints.
import {
  footprint,
  type Footprint,
  HOURS_PER_MONTH,
  type Quota,
  quotas,
  summarize,
  usdPerJobHour,
} from "../../../components/capacity/cost";
import { hasQueryService } from "../../../components/capacity/topology";
import { MINUTES_PER_WEEK, runningSpans, SEASONS } from "../../../components/features/schedule/week";
import type { Capacity, PlannedPool, ThorSize } from "../../../components/nodes/capacity";
import { surgeNodes } from "../../../components/nodes/pools";
import { PRICES_AS_OF } from "../../../components/nodes/vm-sizes";
import type { Settings } from "../../../components/plan/features";
import { type Draft, ifKnown } from "../../../components/plan/read";
import { sumOf } from "../../../components/util/values";
import { usesInternalLoadBalancer } from "../../../components/vnet/settings";

/** docs/sizing.md has their sources. */
const USD_PER_HOUR = { standardTier: 0.1, natGateway: 0.045, loadBalancer: 0.025, publicAddress: 0.005 };

interface Bill {
  readonly running_hours: number;
  readonly fixed: readonly { item: string; count: number; usd: number }[];
  /** With every pool at its minimum, and at its maximum. Null if a size in use has no price. */
  readonly idle_usd: number | null;
  readonly peak_usd: number | null;
}

/** A schedule with only one of its two times leaves the other to a person, so it counts as the whole month. */
function runningHours(schedule: NonNullable<Settings["aks_schedule"]>): number {
  if (schedule.start === undefined) return HOURS_PER_MONTH;
  const weekly = runningSpans(schedule, SEASONS[0]).reduce((sum, { minutes }) => sum + minutes, 0);
  return Math.round((HOURS_PER_MONTH * weekly) / MINUTES_PER_WEEK);
}

function fixedCosts(settings: Settings): Bill["fixed"] {
  const { components, cluster_outbound_type: outbound } = settings;
  const cluster = components.includes("aks");
  const endpoints = components.includes("hpcc") ? 1 + Number(hasQueryService(settings)) : 0;
  const internal = usesInternalLoadBalancer(settings);
  const onPublicBalancer = (internal ? 0 : endpoints) + Number(cluster && outbound === "loadBalancer");
  // With a subnet of the user's own, the gateway is theirs too.
  const makesNetwork = components.includes("vnet") && settings.cluster_subnet_id === undefined;
  const gateways = Number(outbound === "natGateway" && makesNetwork);
  const items: [item: string, count: number, usdPerHour: number][] = [
    ["Standard tier", Number(cluster && settings.cluster_sku_tier === "Standard"), USD_PER_HOUR.standardTier],
    ["NAT gateway", gateways, USD_PER_HOUR.natGateway],
    ["Load balancer", Number(onPublicBalancer > 0) + Number(internal && endpoints > 0), USD_PER_HOUR.loadBalancer],
    ["Public address", onPublicBalancer + gateways, USD_PER_HOUR.publicAddress],
  ];
  return items
    .filter(([, count]) => count > 0)
    .map(([item, count, price]) => ({ item, count, usd: Number((count * price * HOURS_PER_MONTH).toFixed(2)) }));
}

function billOf(settings: Settings, capacity: Capacity): Bill {
  const hours = runningHours(settings.aks_schedule ?? {});
  const fixed = fixedCosts(settings);
  const total = (count: "minCount" | "maxCount"): number | null => {
    const machines = footprint(capacity, settings.aks_azure_region, count).usd_per_month;
    return machines === null ? null : Math.round((machines * hours) / HOURS_PER_MONTH + sumOf(fixed, ({ usd }) => usd));
  };
  return { running_hours: hours, fixed, idle_usd: total("minCount"), peak_usd: total("maxCount") };
}

type Figures<Name extends string> = Readonly<Record<Name, number>>;
type ThorFigures = Figures<"workers" | "max_jobs" | "worker_cpus" | "worker_memory_mib">;

export interface PoolFigures extends Figures<"cores" | "memory_gib" | "min_nodes" | "max_nodes" | "surge_nodes"> {
  readonly name: string;
  readonly role: string;
  readonly vm_size: string;
  readonly spot: boolean;
  readonly runs: readonly string[];
  readonly workers_per_node: number | null;
}

export interface PlanFigures {
  readonly region: string;
  readonly summary: string;
  readonly pools: readonly PoolFigures[];
  /** The first of `thors`. */
  readonly thor: ThorFigures | null;
  readonly thors: readonly (ThorFigures & { name: string; usd_per_job_hour: number | null })[];
  /** As the settings give them, before helm_values is merged. */
  readonly roxies: readonly (Figures<"channels" | "replicas" | "cpus" | "memory_mib"> & { name: string })[];
  readonly quota: readonly Quota[];
  readonly cost: {
    readonly idle: Footprint;
    readonly peak: Footprint;
    /** Null if it depends on an encrypted setting. */
    readonly bill: Bill | null;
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

function poolFigures(pool: PlannedPool): PoolFigures {
  const { name, role, vm, spot = false, runs, workersPerNode = null } = pool;
  const size = { vm_size: pool.vmSize, cores: vm.cores, memory_gib: vm.memoryGiB, spot };
  const nodes = { min_nodes: pool.minCount, max_nodes: pool.maxCount, surge_nodes: surgeNodes(pool) };
  return { name, role, ...size, ...nodes, runs, workers_per_node: workersPerNode };
}

export function planFigures(draft: Draft, planned: Capacity): PlanFigures {
  const { aks_azure_region: region, components } = draft.settings;
  const hasCluster = components.includes("aks");
  const capacity: Capacity = hasCluster ? planned : { ...planned, pools: [], thors: [] };
  const { pools, thors } = capacity;
  const unpriced = pools.filter(({ vm }) => vm.usdPerHour[region] === undefined).map(({ vmSize }) => vmSize);
  return {
    region,
    summary: hasCluster ? summarize(capacity, region) : "Plan: no virtual machines, because components leaves out aks.",
    pools: pools.map(poolFigures),
    thor: thors[0] ? thorFigures(thors[0]) : null,
    thors: thors.map((thor) => {
      return { name: thor.name, ...thorFigures(thor), usd_per_job_hour: usdPerJobHour(thor, capacity, region) ?? null };
    }),
    roxies: (hasCluster ? planned.sizes.roxies : []).map(({ name, channels, replicas, agent }) => {
      return { name, channels, replicas, cpus: agent.milliCpu / 1000, memory_mib: agent.memoryMiB };
    }),
    quota: quotas(capacity),
    cost: {
      idle: footprint(capacity, region, "minCount"),
      peak: footprint(capacity, region, "maxCount"),
      bill: ifKnown(draft, (known) => billOf(known, capacity)) ?? null,
      hours_per_month: HOURS_PER_MONTH,
      prices_as_of: PRICES_AS_OF,
      unpriced_sizes: [...new Set(unpriced)],
      leaves_out: LEFT_OUT,
    },
  };
}
