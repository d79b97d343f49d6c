import { expect } from "chai";
import { quotas, summarize } from "../../components/capacity/cost";
import { azurePoolName } from "../../components/nodes/pools";
import { VM_SIZES } from "../../components/nodes/vm-sizes";
import { allocatableOn } from "../../rehearsal/cluster/node-sizes";
import { sharedData } from "../../rehearsal/shared-data";
import { faultsOf, planOf, poolOf, type Typed } from "./support";

const counts = (typed: Typed) =>
  planOf(typed).capacity.pools.map((pool) => `${pool.name} ${pool.minCount}-${pool.maxCount}`);
const idleCores = (typed: Typed) =>
  planOf(typed).capacity.pools.reduce((sum, pool) => sum + pool.minCount * Number(/\d+/.exec(pool.vmSize)), 0);

describe("the capacity plan", () => {
  it("idles at 12 vCPUs by default, with Roxie too, and at 8 on a shared system pool", () => {
    expect(counts({})).to.deep.equal(["system 2-3", "serv 1-3", "thor 0-2"]);
    expect([{}, { aks_enable_roxie: true }, { aks_shared_system_pool: true }].map(idleCores)).to.deep.equal([
      12, 12, 8,
    ]);
  });

  it("halves what a default node can spare between two workers", () => {
    // CPU: (4,000 - 140 reserved - 700 system) / 2 - 5 for the sidecar.
    // Memory: (16,384 - 488 kernel - 1,150 reserved - 1,024 system) / 2 - 30.
    expect(planOf().capacity.thors[0].worker).to.deep.equal({ milliCpu: 1575, memoryMiB: 6831 });
  });

  it("leaves the monitoring agents 300m and 768 MiB", () => {
    const { worker } = planOf({ aks_logging_monitoring_enabled: true }).capacity.thors[0];
    expect(worker).to.deep.equal({ milliCpu: 1575 - 150, memoryMiB: 6831 - 384 });
  });

  for (const [workers, jobs, cpus, size, nodes] of [
    [1, 1, 2, "D4ds_v6", 1],
    [3, 3, 2, "D4ds_v6", 5],
    [40, 2, 2, "D16ds_v6", 10],
    [40, 2, 3, "D16ds_v6", 16],
    [400, 1, 1, "D64ds_v6", 7],
  ] as const) {
    it(`gives ${jobs} jobs of ${workers} ${cpus}-core workers ${nodes} ${size} nodes`, () => {
      const typed = { thor_num_workers: workers, thor_max_jobs: jobs, thor_worker_cpus: cpus, aks_node_size: size };
      expect(poolOf(typed, "thor")).to.include({ minCount: 0, maxCount: nodes });
    });
  }

  it("gives a full node's workers 80% of its CPU and memory, on every D and E size of 4 to 64 cores", () => {
    const sizes = VM_SIZES.filter(
      ({ name, cores, arm }) => /^Standard_[DE]/.test(name) && cores >= 4 && cores <= 64 && !arm,
    );
    expect(sizes.length).to.be.above(300);
    // The simulator's figures for these come from the data folder; a name alone does not give them.
    const regular = sizes.filter(({ name, cores, memoryGiB }) => {
      const { cpu, memory } = allocatableOn({ vmSize: name, maxPods: 0 });
      return Math.ceil(cpu / 1000) === cores && Math.abs(memory / 1024 / memoryGiB - 0.97) < 0.03;
    });
    if (sharedData("vm-sizes.json")) expect(regular).to.have.length(sizes.length);
    for (const { name } of regular) {
      const {
        pools,
        thors: [thor],
      } = planOf({ aks_node_size: name }).capacity;
      const pool = pools.find(({ role }) => role === "thor");
      const { cpu, memory } = allocatableOn(pool);
      expect(pool.workersPerNode * thor.worker.milliCpu, name).to.be.within(0.8 * cpu, cpu - 700);
      expect(pool.workersPerNode * thor.worker.memoryMiB, name).to.be.within(0.8 * memory, memory - 1024);
    }
  });

  it("refuses a Thor agent that an old chart would make larger than a node", () => {
    // Before 9.4.56 it asks for 200 MiB for each job.
    expect(faultsOf({ thor_max_jobs: 100, hpcc_version: "9.4.60" })).to.deep.equal([]);
    const [fault] = faultsOf({ thor_max_jobs: 100, hpcc_version: "9.4.4" });
    expect(fault.message).to.include("The Thor agent pod needs 5.005 CPUs and 19.6 GiB");
  });

  it("gives Thor's agents memory for a kubectl each, and each job's workflow a GiB in the pool's maximum", () => {
    const many = { thor_max_jobs: 40, thor_num_workers: 1 };
    // 40 managers of 2,078 MiB and 40 workflows of 1,054 MiB, with 18 GiB of other pods, on nodes of 13,722 MiB.
    expect(poolOf(many, "serv").maxCount).to.equal(11 + 1);
    // The workflows have no request, so a maximum with no room for them is not refused.
    expect(faultsOf({ ...many, node_pools: { serv: { role: "services", max_count: 8 } } })).to.deep.equal([]);
  });

  it("only warns of a size or a maximum that is enough until Azure adds more pods", () => {
    const small = planOf({ aks_node_size: "D2ds_v6", aks_logging_monitoring_enabled: true });
    expect(small.warnings).to.deep.equal([
      "aks_node_size leaves too little room if Azure adds pods of its own, such as Defender's. With those: The compile job pod needs 1.005 CPUs and 2.0 GiB, but this size leaves 0.9 CPUs and 4.8 GiB for pods. Choose a larger size.",
    ]);
    const oneNode = {
      aks_enable_roxie: true,
      thor_max_jobs: 1,
      service_sizes: { dfuserver: { cpus: 0.15, memory_gib: 0.7 } },
      node_pools: { serv: { role: "services", max_count: 1 } },
    };
    expect(planOf({ ...oneNode, aks_enable_roxie: false }).warnings).to.deep.equal([]);
    expect(planOf(oneNode).warnings.join()).to.match(/^node_pools.serv.max_count leaves too little.*Raise it to 2/);
    expect(faultsOf({ ...oneNode, thor_max_jobs: 2 })[0].message).to.match(/Raise it to 2/);
  });

  it("makes the tutorial's four pools", () => {
    const typed = { aks_4nodepools: true, aks_enable_roxie: true };
    expect(counts(typed)).to.deep.equal(["system 2-3", "serv 1-3", "spray 1-2", "roxie 1-2", "thor 0-2"]);
  });

  it("has no Thor pool without Thor", () => {
    expect(planOf({ enable_thor: false }).capacity.thors[0]).to.equal(undefined);
    expect(poolOf({ enable_thor: false }, "thor")).to.equal(undefined);
  });

  it("puts the workers alone on spot nodes, over three zones", () => {
    const spot = planOf({ thor_spot: true, aks_4nodepools: true }).capacity.pools.filter((pool) => pool.spot);
    expect(spot.map(({ runs, zones }) => [runs, zones])).to.deep.equal([[["Thor worker"], ["1", "2", "3"]]]);
  });

  it("spills to the local disk only where the size has one", () => {
    expect(poolOf({ aks_node_size: "D4ds_v5" }, "thor")).to.include({ diskType: "Ephemeral", diskSizeGb: 149 });
    // An NVMe disk of 128 GiB or more is left to AKS, whose default OS disk does not fit a smaller one.
    expect(poolOf({}, "thor")).to.include({ diskType: undefined, diskSizeGb: undefined });
    expect(poolOf({ aks_node_size: "D2ds_v6" }, "thor")).to.include({ diskType: "Ephemeral", diskSizeGb: 109 });
    expect(poolOf({ aks_node_size: "D4s_v5" }, "thor")).to.include({ diskType: undefined, diskSizeGb: undefined });
  });

  it("counts several Thor pools together", () => {
    const pools = (max_count: number) => ({ a: { role: "thor", max_count: 2 }, b: { role: "thor", max_count } });
    expect(faultsOf({ thor_num_workers: 5, node_pools: pools(3) })).to.deep.equal([]);
    expect(faultsOf({ thor_num_workers: 5, node_pools: pools(2) })).to.have.length(1);
  });

  it("sizes workers from stated figures for a size that it does not know", () => {
    const typed = { aks_node_size: "D12s_v9", vm_sizes: { Standard_D12s_v9: { cores: 12, memory_gib: 48 } } };
    expect(poolOf(typed, "thor")).to.include({ workersPerNode: 6, maxCount: 1 });
  });

  it("renames a pool only for a change that Azure cannot make in place", () => {
    const nameWith = (fields: Typed) =>
      azurePoolName(poolOf({ node_pools: { a: { role: "general", ...fields } } }, "a"));
    const fixed = [
      { vm_size: "D8ds_v6" },
      { zones: "1" },
      { disk_size_gb: 64 },
      { os_sku: "AzureLinux" },
      { spot: true },
    ];
    const editable = [{ max_count: 9 }, { labels: { a: "b" } }, { taints: "a=b:NoSchedule" }, { os_sku: "Ubuntu" }];
    expect(new Set([{}, ...fixed].map(nameWith)).size).to.equal(fixed.length + 1);
    expect(new Set([{}, ...editable].map(nameWith)).size).to.equal(1);
  });
});

describe("the capacity plan with helm_values", () => {
  const thor = (entry: Typed) => ({ helm_values: { thor: { thor: entry } } });

  it("keeps every pool whose pods are unchanged", () => {
    for (const typed of [{}, { aks_4nodepools: true, aks_enable_roxie: true }, { hpcc_version: "9.4.4" }]) {
      const { pools } = planOf({ ...typed, helm_values: { global: { busybox: "busybox:1.37" } } }).capacity;
      expect(pools).to.deep.equal(planOf(typed).capacity.pools);
    }
  });

  it("comes to the same figures as the settings that say the same", () => {
    for (const [workers, jobs] of [
      [10, 2],
      [3, 7],
      [1, 40],
    ]) {
      const [bySettings, byValues] = [
        { thor_num_workers: workers, thor_max_jobs: jobs },
        thor({ numWorkers: workers, maxJobs: jobs, maxGraphs: jobs }),
      ].map((typed) => planOf(typed).capacity);
      expect(summarize(byValues, "eastus")).to.equal(summarize(bySettings, "eastus"));
      expect(quotas(byValues)).to.deep.equal(quotas(bySettings));
    }
  });

  it("counts a second Thor, and leaves our own values as the settings give them", () => {
    const big = {
      prefix: "big",
      numWorkers: 140,
      maxJobs: 1,
      maxGraphs: 1,
      workerResources: { cpu: "2", memory: "4G" },
    };
    const typed = { helm_values: { thor: { thor: { numWorkers: 4 }, big } } };
    const { capacity } = planOf(typed);
    // One worker of 2 CPUs to a node of 3.16, which then has no room for one of 1.58.
    expect(poolOf(typed, "thor").maxCount).to.equal(140 + 4);
    expect(summarize(capacity, "eastus")).to.include("Thor runs 2 x 4 and 1 x 140 workers");
    expect(capacity.sizes.thors).to.deep.equal(planOf().capacity.sizes.thors);
  });

  it("says so when no Thor is left", () => {
    const typed = { helm_values: { thor: [] } };
    expect(summarize(planOf(typed).capacity, "eastus")).to.include("no Thor");
    expect(counts(typed)).to.include("thor 0-1");
  });

  it("holds replicas at rest, and an autoscaler's or more jobs' pods at the peak", () => {
    const whole = { resources: { cpu: "3", memory: "13Gi" } };
    const roxie = { numChannels: 3, replicas: 2, channelResources: whole.resources };
    expect(counts({ aks_enable_roxie: true, aks_4nodepools: true, helm_values: { roxie: { roxie } } })).to.include(
      "roxie 6-7",
    );
    const compiles = { eclccserver: { myeclccserver: { maxActive: 10, ...whole } } };
    expect(counts({ helm_values: compiles })).to.include("serv 1-13");
    const hpas = { wide: { hpa: { minReplicas: 2, maxReplicas: 9 } } };
    const scaled = { global: { hpas }, esp: { eclwatch: { hpa: "wide", ...whole } } };
    expect(counts({ helm_values: scaled })).to.include("serv 3-12");
  });

  it("counts one Roxie channel on the pool that it is moved to, and the others where they were", () => {
    const placements = { "roxie-agent-2": { placement: { nodeSelector: { "hpcc-role": "general" } } } };
    const roxie_clusters = { roxie: { channels: 4, cpus: 3 } };
    const typed = { aks_4nodepools: true, roxie_clusters, node_pools: { etl: { role: "general" } } };
    expect(counts(typed)).to.include.members(["roxie 4-5", "etl 0-3"]);
    expect(counts({ ...typed, helm_values: { placements } })).to.include.members(["roxie 3-4", "etl 1-3"]);
  });

  it("counts pods on the pool that they are moved to", () => {
    const placements = { "type:esp": { placement: { nodeSelector: { "hpcc-role": "general" } } } };
    const typed = { node_pools: { etl: { role: "general" } }, helm_values: { placements } };
    expect(poolOf(typed, "etl")).to.deep.include({ minCount: 1, maxCount: 3, runs: ["ECL Watch", "ECL services"] });
  });
});
