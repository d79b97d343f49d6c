// The vCPU quota that a capacity plan needs, and what its nodes cost.
import type { Capacity, PlannedPool, PlannedThor } from "../nodes/capacity";
import { surgeNodes } from "../nodes/pools";
import type { PoolRecord } from "../state/record";

export const HOURS_PER_MONTH = 730;
/** Spot nodes of every size draw on this one quota. */
export const SPOT_QUOTA = "lowPriorityCores";

export interface Footprint {
  readonly vcpus: number;
  /** Virtual machines only, at list price. Undefined if a size in use has no price in the region. */
  readonly usdPerMonth: number | undefined;
}

export interface Quota {
  /** Azure's name for the quota, or the size's own name where its family is unknown. */
  readonly family: string;
  readonly idle: number;
  readonly peak: number;
  /** At the peak, with the extra nodes of an upgrade. */
  readonly withSurge: number;
}

function total<T>(items: readonly T[], figure: (item: T) => number): number {
  return items.reduce((sum, item) => sum + figure(item), 0);
}

export function footprint(
  { pools }: Pick<Capacity, "pools">,
  region: string,
  count: "minCount" | "maxCount",
): Footprint {
  const running = pools.filter((pool) => pool[count] > 0);
  const usd = total(running, (pool) => pool[count] * (pool.vm.usdPerHour[region] ?? NaN) * HOURS_PER_MONTH);
  return {
    vcpus: total(running, (pool) => pool[count] * pool.vm.cores),
    usdPerMonth: Number.isNaN(usd) ? undefined : Math.round(usd),
  };
}

export function peakNodes({ pools }: Pick<Capacity, "pools">): number {
  return total(pools, (pool) => pool.maxCount + surgeNodes(pool));
}

export function quotas({ pools }: Pick<Capacity, "pools">): Quota[] {
  const familyOf = ({ spot, vm }: PlannedPool): string => (spot === true ? SPOT_QUOTA : (vm.quotaFamily ?? vm.name));
  return [...new Set(pools.map(familyOf))].map((family) => {
    const members = pools.filter((pool) => familyOf(pool) === family);
    const vcpus = (nodes: (pool: PlannedPool) => number): number =>
      total(members, (pool) => nodes(pool) * pool.vm.cores);
    return {
      family,
      idle: vcpus((pool) => pool.minCount),
      peak: vcpus((pool) => pool.maxCount),
      withSurge: vcpus((pool) => pool.maxCount + surgeNodes(pool)),
    };
  });
}

/** The price of a core for an hour where jobs run: on Thor's nodes, else on the services'. */
export function usdPerCoreHour({ pools }: Pick<Capacity, "pools">, region: string): number | undefined {
  const vm = (pools.find(({ role }) => role === "thor") ?? pools.find(({ role }) => role === "services"))?.vm;
  const price = vm?.usdPerHour[region];
  return vm === undefined || price === undefined ? undefined : Number((price / vm.cores).toFixed(6));
}

/** What the nodes of one job cost for an hour, at list price. */
export function usdPerJobHour(
  { job }: PlannedThor,
  { pools }: Pick<Capacity, "pools">,
  region: string,
): number | undefined {
  const price = pools.find(({ name }) => name === job?.pool)?.vm.usdPerHour[region];
  return job === undefined || price === undefined ? undefined : Number((job.nodes * price).toFixed(2));
}

/** The plan in one line. */
export function summarize(capacity: Capacity, region: string): string {
  const describe = ({ vcpus, usdPerMonth }: Footprint): string =>
    `${vcpus} vCPUs${usdPerMonth === undefined ? "" : ` ($${usdPerMonth.toLocaleString("en-US")} a month)`}`;
  const thors = capacity.thors.map(({ maxJobs, workers }) => `${maxJobs} x ${workers}`);
  const work = thors.length > 0 ? `Thor runs ${thors.join(" and ")} workers` : "no Thor";
  return `Plan: ${work}; virtual machines idle at ${describe(footprint(capacity, region, "minCount"))} and peak at ${describe(footprint(capacity, region, "maxCount"))}.`;
}

export function poolRecords({ pools }: Capacity): PoolRecord[] {
  return pools.flatMap((planned) =>
    quotas({ pools: [planned] }).map(({ idle, peak, withSurge }) => ({
      name: planned.name,
      role: planned.role,
      vm_size: planned.vmSize,
      spot: planned.spot === true,
      zones: [...(planned.zones ?? [])],
      vcpus: { idle, peak, with_surge: withSurge },
    })),
  );
}
