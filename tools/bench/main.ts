// `npm run bench [-- previews | backup]`: the figures of docs/speed.md, measured side by side.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { planDeployment } from "../../components";
import { SIDECAR } from "../../components/nodes/pod-sizes";
import { VM_SIZES, type VmSize } from "../../components/nodes/vm-sizes";
import { slowStepsBefore } from "../../tests/engine/graph";
import { Stack } from "../../tests/engine/stack";
import { allocatableOn } from "../../rehearsal/cluster/node-sizes";
import { installMissing, REHEARSAL_TOOLS } from "../../rehearsal/tools";
import { REQUIRED } from "../../tests/settings";
import { PROJECT_ROOT } from "../../rehearsal/shared-data";
import { benchBackup } from "./backup";

const ROUNDS = 7;

const named = (stem: string, count: number, entry: object) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${stem}${index}`, entry]));

const LARGE = {
  thor_num_workers: 1000,
  thor_max_jobs: 1,
  hpcc_user_ip_cidr_list: Array.from({ length: 200 }, (_, index) => `198.51.${index}.0/24`),
  node_pools: named("extra", 10, { role: "general" }),
};

/** 10 Thors with 1,000 workers among them, and 5 Roxies, each engine on a pool of its own. */
const ENGINES = {
  enable_thor: false,
  thor_clusters: named("batch", 10, { workers: 100, max_jobs: 1 }),
  roxie_clusters: named("query", 5, { channels: 2, replicas: 2, vm_size: "Standard_D4ds_v6" }),
};

/** A TypeScript program that makes nothing, compiled as ours is. */
function emptyProgram(): string {
  const folder = mkdtempSync(join(tmpdir(), "hpcc-aks-empty-"));
  for (const file of ["Pulumi.yaml", "tsconfig.pulumi.json"])
    copyFileSync(join(PROJECT_ROOT, file), join(folder, file));
  symlinkSync(join(PROJECT_ROOT, "node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "package.json"), "{}");
  writeFileSync(join(folder, "index.ts"), 'import "@pulumi/pulumi";\n');
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

async function medianSeconds(tasks: Record<string, () => Promise<unknown>>) {
  const times = Object.fromEntries(Object.keys(tasks).map((name) => [name, []]));
  // In turn, so that a busy moment falls on all alike. The first round only warms the disk cache.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, task] of Object.entries(tasks)) {
      const start = performance.now();
      await task();
      if (round > 0) times[name].push((performance.now() - start) / 1000);
    }
  }
  return Object.fromEntries(
    Object.entries(times).map(([name, list]) => [name, list.sort((a, b) => a - b)[(ROUNDS - 1) / 2]]),
  );
}

function workerShares(wanted: (vm: VmSize) => boolean) {
  const sizes = VM_SIZES.filter((vm) => /^Standard_[DE]/.test(vm.name) && !vm.arm && wanted(vm));
  const shares = sizes.map(({ name }) => {
    const { pools, thors } = planDeployment({
      ...REQUIRED,
      node_pools: { thor: { role: "thor", vm_size: name } },
    }).capacity;
    const pool = pools.find(({ role }) => role === "thor");
    const { cpu, memory } = allocatableOn(pool);
    const taken = (key) => pool.workersPerNode * (thors[0].worker[key] + SIDECAR[key]);
    return [taken("milliCpu") / cpu, taken("memoryMiB") / memory];
  });
  const [cpu, memory] = [0, 1].map(
    (index) => `${(100 * Math.min(...shares.map((share) => share[index]))).toFixed(1)}%`,
  );
  return `at least ${cpu} of CPU and ${memory} of memory, over ${sizes.length} sizes`;
}

async function benchPreviews() {
  const missing = installMissing(REHEARSAL_TOOLS);
  if (missing) throw new Error(missing);
  execFileSync("npm", ["run", "--silent", "prepare"], { cwd: PROJECT_ROOT });
  const [empty, fresh, large, engines, live] = [
    await Stack.open({}, emptyProgram()),
    await Stack.open(),
    await Stack.open(LARGE),
    await Stack.open(ENGINES),
    await Stack.open(),
  ];
  await live.up();
  await live.rehearsal.clusters.rest();

  const preview = (stack: Stack) => () => stack.succeed(["preview"]);
  const plan = async () =>
    execFileSync(process.execPath, [join(PROJECT_ROOT, "dist", "cli", "main.js"), "plan"], {
      cwd: fresh.rehearsal.folder,
    });
  const seconds = await medianSeconds({
    empty: preview(empty),
    fresh: preview(fresh),
    live: preview(live),
    large: preview(large),
    engines: preview(engines),
    plan,
  });
  const report = join(fresh.rehearsal.folder, "peak-memory");
  await fresh.succeed(["preview"], {
    NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, "peak-memory.cjs"))}`,
    PEAK_MEMORY_FILE: report,
  });

  const against = (name: string, other: string) =>
    `${seconds[name].toFixed(2)} s, ${(seconds[name] / seconds[other]).toFixed(2)} times`;
  console.log(
    `Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}; medians of ${ROUNDS} rounds, in the rehearsal.`,
  );
  console.table({
    "empty program's preview": `${seconds.empty.toFixed(2)} s`,
    "default preview, against the empty program": against("fresh", "empty"),
    "the same once deployed": against("live", "empty"),
    "large preview, against the default": against("large", "fresh"),
    "15 engines, against the default": against("engines", "fresh"),
    "plan, against the empty program": against("plan", "empty"),
    "program's peak memory": `${Math.round((Number(readFileSync(report, "utf8")) * 1024) / 1e6)} MB`,
    "slow steps that the release waits for": [...new Set(slowStepsBefore(await live.state())("hpcc-release"))].join(
      ", ",
    ),
    "workers' share of a node of 4 to 64 cores": workerShares(({ cores }) => cores >= 4 && cores <= 64),
    "workers' share of a node of 16 GiB or more": workerShares(({ memoryGiB }) => memoryGiB >= 16),
  });
  await Promise.all([empty, fresh, large, engines, live].map((stack) => stack.close()));
}

async function main() {
  const parts = { previews: benchPreviews, backup: benchBackup };
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
  const unknown = names.find((name) => !Object.hasOwn(parts, name));
  if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose ${Object.keys(parts).join(" or ")}.`);
  // So that an interrupted run removes its files too.
  process.on("SIGINT", () => process.exit(130));
  for (const name of names) await parts[name]();
}

void main().then(() => process.exit());
