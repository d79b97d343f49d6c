// Checks of the pods that helm_values changes. Each must match a pool and fit its nodes, and the pools must be able to
// grow enough for them all.
import { listAt, text } from "../chart/reading";
import { admits, resolvePlacement } from "../chart/scheduling";
import { type Allowance, nodesFor, type Room } from "../nodes/node-room";
import { describeSize, fitsIn } from "../nodes/pod-sizes";
import { POOL_NODE_LIMIT, poolLabel, ROLE_LABEL } from "../nodes/pools";
import { asWarnings, errorIf, errorsIn, type Fault } from "../util/diagnostics";
import { sumOf } from "../util/values";
import { type Layout, maxNodes, type PlacedPods, podsOn, requiredPods, type SizedPool, withOtherPods } from "./layout";
import type { Demand } from "./requested-pools";

const PLACEMENTS = "helm_values.placements";

function sizeFaults(pods: PlacedPods, { thors }: Demand): Fault[] {
  const [largest] = pods.matching.toSorted((a, b) => b.vm.memoryGiB - a.vm.memoryGiB);
  if (largest === undefined || !pods.requests) return [];
  const cpusKey = thors.find(({ name }) => name === pods.thor?.name)?.keys.workerCpus ?? "thor_worker_cpus";
  const remedy = `${pods.thor ? `Remove this and set ${cpusKey}` : "Ask for less"}, or choose a larger ${largest.sizeKey}.`;
  const tooLarge = (allowance: Allowance): boolean => pods.matching.every(({ room }) => !fitsIn(pods, room[allowance]));
  const cause = `The ${pods.name} pod needs ${describeSize(pods)}, but a node of the pool ${largest.name} leaves ${describeSize(largest.room.safe)} for pods`;
  if (tooLarge("least")) return [{ key: pods.path, message: `${cause}, so it would never start. ${remedy}` }];
  const problems = errorsIn(
    pods.path,
    tooLarge("safe") && `${cause} if Azure adds its own, such as Defender's. ${remedy}`,
    pods.thor?.worker.milliCpu === 0 &&
      pods.thor.worker.memoryMiB === 0 &&
      "These workers request no CPU or memory, so they crowd onto one node and the plan cannot count them. Give both.",
  );
  return asWarnings(problems);
}

/** The first few names of some pods, for a message. */
function listNames(pods: readonly PlacedPods[]): string {
  const names = [...new Set(pods.map(({ name }) => name))];
  return names.slice(0, 3).join(", ") + (names.length > 3 ? " and others" : "");
}

function placementFaults(ours: Layout, merged: Layout, pools: readonly SizedPool[], { region }: Demand): Fault[] {
  const unplaced = merged.pods.filter(({ matching }) => matching.length === 0);
  // A user who selects a role, or moves a pod off the services' nodes altogether, has done so on purpose.
  const misplaced = merged.pods.filter((pods) => {
    const { matching, selectsRole } = pods;
    if (selectsRole || !matching.some(({ role }) => role === "services")) return false;
    const intended = resolvePlacement(ours.root, pods);
    return matching.some((pool) => !admits(pool, region, intended));
  });
  const patterns = listAt(merged.root.values, "placements").flatMap((placement) => listAt(placement, "pods").map(text));
  const roles = [...new Set(pools.map(poolLabel))].filter((role) => role !== "system");
  const noPattern =
    "The chart reads each of the pods as a regular expression, and this is none. Use all, or .* for any text.";
  return [
    ...errorsIn(
      PLACEMENTS,
      unplaced.length > 0 &&
        `No pool has the labels that these pods ask for and only taints that they tolerate, so they would never start: ${listNames(unplaced)}. Select ${ROLE_LABEL} (${roles.join(", ")}) and tolerate that pool's taints, or add a pool with the labels to node_pools.`,
      misplaced.length > 0 &&
        `These pods would no longer be kept to the pools that are sized for them: ${listNames(misplaced)}. Keep the stack's placement of them.`,
    ),
    ...patterns.flatMap((pattern) => errorIf(/^[*+?]/.test(pattern), PLACEMENTS, noPattern, pattern)),
  ];
}

/** It is an error if the pools cannot run one job. If they can, the other jobs only wait, so that is a warning. */
function countFaults(placed: readonly PlacedPods[], changed: readonly PlacedPods[]): Fault[] {
  const groups = new Map(changed.map(({ pools }) => [pools.map(({ name }) => name).join(), pools]));
  return [...groups.values()].flatMap((pools): Fault[] => {
    const [first] = pools;
    if (first === undefined) return [];
    const confined = placed.filter((pods) => pods.pools.length > 0 && pods.pools.every((pool) => pools.includes(pool)));
    const memory = ({ memoryMiB, count }: PlacedPods): number => memoryMiB * count;
    const [largest] = changed.filter((pods) => confined.includes(pods)).sort((a, b) => memory(b) - memory(a));
    const limits = pools.map((pool) => ({ pool, maxCount: maxNodes(pool, podsOn(pool, placed)) }));
    const shortfall = (pods: readonly PlacedPods[], allowance: Allowance, purpose: string): Fault[] => {
      const nodes = (pool: SizedPool, room: Room): number => nodesFor(requiredPods(withOtherPods(pool, pods)), room);
      const covered = sumOf(limits, ({ pool, maxCount }) => maxCount / nodes(pool, pool.room[allowance]));
      if (covered > 1 - 1e-9) return [];
      const needed = nodes(first, first.room.safe);
      const overLimit = needed > POOL_NODE_LIMIT;
      const remedy = overLimit ? `choose a larger ${first.sizeKey}` : `raise ${first.maxKey} to ${needed}`;
      const message = `The pool ${first.name} grows to ${String(limits[0]?.maxCount)} nodes, and needs ${overLimit ? "more" : needed} ${purpose}. Ask for less, or ${remedy}.`;
      return [{ key: largest?.path.replace(/\.\w+$/, "") ?? "helm_values", message }];
    };
    const idle = confined.filter((pods) => pods.when === "idle");
    const jobs = confined.filter((pods) => pods.when === "job");
    const oneJobOf = (target: string | undefined): PlacedPods[] =>
      jobs.filter((pods) => pods.target === target).map((pods) => ({ ...pods, count: pods.perJob }));
    // Packing the idle pods again for each of hundreds of Thors would take seconds, and most Thors are alike.
    const shapeOf = (job: PlacedPods[]): string =>
      job.map((pods) => [pods.milliCpu, pods.memoryMiB, pods.count]).join();
    const shapes = new Map(
      [...new Set(jobs.map(({ target }) => target))].map(oneJobOf).map((job) => [shapeOf(job), job]),
    );
    return [
      ...shortfall(idle, "least", "for the pods that always run"),
      ...[...shapes.values()].flatMap((job) => shortfall([...idle, ...job], "least", "to run one Thor job")),
      ...asWarnings(shortfall([...idle, ...jobs], "safe", "to run all of its pods at once, so some may wait or fail")),
    ].slice(0, 1);
  });
}

/** What keeps the pods of the merged values from running. Pods that helm_values leaves alone are checked in faults.ts. */
export function helmValuesFaults(ours: Layout, merged: Layout, pools: readonly SizedPool[], demand: Demand): Fault[] {
  const identity = ({ path, milliCpu, memoryMiB, count, matching }: PlacedPods): string =>
    JSON.stringify([path, milliCpu, memoryMiB, count, matching.map(({ name }) => name)]);
  const unchanged = new Set(ours.pods.map(identity));
  const changed = merged.pods.filter((pods) => !unchanged.has(identity(pods)));
  return [
    ...placementFaults(ours, merged, pools, demand),
    ...changed.flatMap((pods) => sizeFaults(pods, demand)),
    ...countFaults(merged.pods, changed),
  ];
}
