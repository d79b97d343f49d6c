// The capacity plan as the document that `plan --json` prints.
import { footprint, HOURS_PER_MONTH, quotas, summarize, usdPerJobHour } from "../../../components/capacity/cost";
import { listRoxies } from "../../../components/capacity/topology";
import type { Capacity, ThorSize } from "../../../components/nodes/capacity";
import { surgeNodes } from "../../../components/nodes/pools";
import { PRICES_AS_OF } from "../../../components/nodes/vm-sizes";
import { billOf, type FixedCost } from "../../../components/plan/bill";
import type { Settings } from "../../../components/plan/features";
import { type Draft, ifKnown } from "../../../components/plan/read";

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
