// Each pod must match a pool and fit its nodes, and the pools must be able to grow enough for them all.
import { admits, placementOf } from "../chart/placement";
import { type Workload, workloadsOf } from "../chart/pods";
import { type Entry, listAt, text } from "../chart/reading";
import type { Allowance } from "../nodes/node-room";
import { describeSize, fitsIn } from "../nodes/pod-sizes";
import { placeOf, POOL_NODE_LIMIT, ROLE_LABEL } from "../nodes/pools";
import type { Settings } from "../plan/features";
import { asWarnings, errorIf, type Fault } from "../util/diagnostics";
import type { Capacity, PlannedPool } from ".";
import { nodesOf, type PlacedPods, recount, roomOf } from "./recount";
import { requestedPools } from "./requested-pools";
import { thorsOf } from "./topology";

const PLACEMENTS = "helm_values.placements";
const KEEP_OURS =
  "A list replaces the stack's placements; a map from the pods to their placement, as in {thorworker-: {placement: ...}}, keeps them.";

interface Context {
  readonly settings: Settings;
  readonly capacity: Capacity;
  readonly version: string;
}

interface Placed extends Workload, PlacedPods {
  /** The pools whose labels and taints let it in, whatever its size. */
  readonly matching: readonly PlannedPool[];
  readonly namesRole: boolean;
}

function place(root: Entry, workload: Workload, { settings, capacity }: Context): Placed {
  const placement = placementOf(root, workload);
  const matching = capacity.pools.filter((pool) => admits(pool, settings.aks_azure_region, placement));
  const fitting = matching.filter((pool) => !workload.requests || fitsIn(workload, roomOf(pool, settings, "least")));
  // A pool for other work is not made larger for a pod that has a pool of HPCC's too.
  const own = fitting.filter(({ role }) => role !== "general" && role !== "system");
  return {
    ...workload,
    matching,
    pools: own.length > 0 ? own : fitting,
    namesRole: ROLE_LABEL in placement.nodeSelector,
  };
}

function poolKeys({ name }: PlannedPool, settings: Settings): { sizeKey: string; maxKey: string } {
  return requestedPools(settings).find((pool) => pool.name === name) ?? { sizeKey: "", maxKey: "" };
}

function sizeFindings(pods: Placed, { settings }: Context): Fault[] {
  const [largest] = pods.matching.toSorted((a, b) => b.vm.memoryGiB - a.vm.memoryGiB);
  if (largest === undefined || !pods.requests) return [];
  const cpusKey = thorsOf(settings).find(({ name }) => name === pods.thor?.name)?.keys.workerCpus ?? "thor_worker_cpus";
  const remedy = `${pods.thor ? `Remove this and set ${cpusKey}` : "Ask for less"}, or choose a larger ${poolKeys(largest, settings).sizeKey}.`;
  const tooLarge = (allowance: Allowance): boolean =>
    pods.matching.every((pool) => !fitsIn(pods, roomOf(pool, settings, allowance)));
  const cause = `The ${pods.name} pod needs ${describeSize(pods)}, but a node of the pool ${largest.name} leaves ${describeSize(roomOf(largest, settings, "safe"))} for pods`;
  if (tooLarge("least")) return [{ key: pods.path, message: `${cause}, so it would never start. ${remedy}` }];
  return asWarnings([
    ...errorIf(tooLarge("safe"), pods.path, `${cause} if Azure adds its own, such as Defender's. ${remedy}`),
    ...errorIf(
      pods.thor?.worker.milliCpu === 0 && pods.thor.worker.memoryMiB === 0,
      pods.path,
      "These workers request no CPU or memory, so they crowd onto one node and the plan cannot count them. Give both.",
    ),
  ]);
}

/** The first few of some pods' kinds, for a message. */
function kinds(pods: readonly Placed[]): string {
  const names = [...new Set(pods.map(({ name }) => name))];
  return names.slice(0, 3).join(", ") + (names.length > 3 ? " and others" : "");
}

function placementFindings(ours: Entry, merged: Entry, placed: readonly Placed[], context: Context): Fault[] {
  const unplaced = placed.filter(({ matching }) => matching.length === 0);
  // To name a role, or to move a pod off the services' nodes altogether, is a choice and no accident.
  const astray = placed.filter((pods) => {
    const { matching: intended } = place(ours, pods, context);
    const { matching, namesRole } = pods;
    return (
      !namesRole &&
      matching.some(({ role }) => role === "services") &&
      matching.some((pool) => !intended.includes(pool))
    );
  });
  const patterns = listAt(merged.values, "placements").flatMap((placement) => listAt(placement, "pods").map(text));
  const roles = [...new Set(context.capacity.pools.map(placeOf))].filter((role) => role !== "system");
  return [
    ...errorIf(
      unplaced.length > 0,
      PLACEMENTS,
      `No pool has the labels that these pods ask for and only taints that they tolerate, so they would never start: ${kinds(unplaced)}. Select ${ROLE_LABEL} (${roles.join(", ")}) and tolerate that pool's taints, or add a pool with the labels to node_pools.`,
    ),
    ...errorIf(
      astray.length > 0,
      PLACEMENTS,
      `These pods would no longer be kept to the pools that are sized for them: ${kinds(astray)}. ${KEEP_OURS}`,
    ),
    ...patterns.flatMap((pattern) =>
      errorIf(
        /^[*+?]/.test(pattern),
        PLACEMENTS,
        "The chart reads each of the pods as a regular expression, and this is none. Use all, or .* for any text.",
        pattern,
      ),
    ),
  ];
}

/** Pods that cannot run one job are refused. With room for one, the others only wait their turn. */
function countFindings(placed: readonly Placed[], changed: readonly Placed[], { settings }: Context): Fault[] {
  const groups = new Map(changed.map((pods) => [pods.pools.map(({ name }) => name).join(), pods]));
  return [...groups.values()].flatMap(({ pools }): Fault[] => {
    const [first] = pools;
    if (first === undefined) return [];
    const confined = placed.filter((pods) => pods.pools.length > 0 && pods.pools.every((pool) => pools.includes(pool)));
    const demand = ({ memoryMiB, count }: Placed): number => memoryMiB * count;
    const [largest] = changed.filter((pods) => confined.includes(pods)).sort((a, b) => demand(b) - demand(a));
    const short = (pods: readonly Placed[], allowance: Allowance, consequence: string): Fault[] => {
      const covered = pools.reduce((sum, pool) => sum + pool.maxCount / nodesOf(pool, pods, settings, allowance), 0);
      const needed = nodesOf(first, pods, settings, "safe");
      const { maxKey, sizeKey } = poolKeys(first, settings);
      const most = needed > POOL_NODE_LIMIT;
      return errorIf(
        covered < 1 - 1e-9,
        largest?.path.replace(/\.\w+$/, "") ?? "helm_values",
        `The pool ${first.name} grows to ${first.maxCount} nodes, and needs ${most ? "more" : needed} ${consequence}. Ask for less, or ${most ? `choose a larger ${sizeKey}` : `raise ${maxKey} to ${needed}`}.`,
      );
    };
    const idle = confined.filter((pods) => pods.when === "idle");
    const jobs = confined.filter((pods) => pods.when === "job");
    const oneJobOf = (target: string | undefined): Placed[] =>
      jobs.filter((pods) => pods.target === target).map((pods) => ({ ...pods, count: pods.perJob }));
    const [finding] = [
      ...short(idle, "least", "for the pods that always run"),
      ...jobs.flatMap(({ target }) => short([...idle, ...oneJobOf(target)], "least", "to run one Thor job")),
      ...asWarnings(short([...idle, ...jobs], "safe", "to run all of its pods at once, so some may wait or fail")),
    ];
    return finding ? [finding] : [];
  });
}

/** The plan for the merged values' pods, and what keeps any of them from running. */
export function fit(ours: Entry, merged: Entry, context: Context): { capacity: Capacity; findings: Fault[] } {
  const placeAll = (root: Entry, within: Context): Placed[] =>
    workloadsOf(root, context.version).map((workload) => place(root, workload, within));
  const capacity = recount(context.capacity, placeAll(ours, context), placeAll(merged, context), context.settings);
  const counted = { ...context, capacity };
  const identity = ({ path, milliCpu, memoryMiB, count, matching }: Placed): string =>
    JSON.stringify([path, milliCpu, memoryMiB, count, matching.map(({ name }) => name)]);
  // Our own pods have been judged with the settings.
  const known = new Set(placeAll(ours, counted).map(identity));
  const placed = placeAll(merged, counted);
  const changed = placed.filter((pods) => !known.has(identity(pods)));
  const findings = [
    ...placementFindings(ours, merged, placed, counted),
    ...changed.flatMap((pods) => sizeFindings(pods, counted)),
    ...countFindings(placed, changed, counted),
  ];
  return { capacity, findings };
}
