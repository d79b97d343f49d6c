// The pods that the chart creates from a set of values, and what they request when everything runs at once.
import type { NamedThor } from "../nodes/capacity";
import { plus, type Pod, SIDECAR, type Size, times } from "../nodes/pod-sizes";
import { isMap } from "../util/values";
import { at, countOr, entries, type Entry, listAt, mapAt, sashaServices, text } from "./reading";
import { chartFeatures } from "./versions";

export interface Workload extends Pod {
  readonly count: number;
  /** The path of the values that set its size. */
  readonly path: string;
  /** The name that `placements` select it by. A Deployment's name must be equal, and a Job's is matched as a pattern. */
  readonly pod: string;
  readonly isJob: boolean;
  readonly type: string;
  readonly target?: string;
  /** How many of these pods a single job needs. */
  readonly perJob: number;
  /** Set on Thor's workers. */
  readonly thor?: NamedThor;
  readonly workersPerPod?: number;
  /** False where the chart requests nothing for it, so that it starts on a full node too. It still uses the memory. */
  readonly requests: boolean;
}

const NOTHING: Size = { milliCpu: 0, memoryMiB: 0 };
/** Each channel is a Deployment, and no cluster could run more of them than this. */
const MOST_CHANNELS = 5000;

/** Parses a Kubernetes quantity, such as `500m` or `4Gi`. Anything else gives 0. */
export function quantity(value: unknown): number {
  const [, digits, unit = "", binary] = /^(\d*\.?\d+(?:e[+-]?\d+)?)([mkKMGTPE]?)(i?)$/.exec(text(value)) ?? [];
  if (digits === undefined) return 0;
  if (unit === "m") return Number(digits) / 1000;
  return (
    Number(digits) * (binary === "i" ? 1024 : 1000) ** (unit === "" ? 0 : "KMGTPE".indexOf(unit.toUpperCase()) + 1)
  );
}

/** What the chart's helper templates do for one component. */
interface Chart {
  /** The chart gives memory as a limit, which Kubernetes takes as the request too. */
  readonly size: (resources: unknown, fallback?: unknown) => Size;
  readonly stub: (own: unknown, jobs: unknown) => Size;
  /** The replicas that always run, and the further ones that an autoscaler may start. */
  readonly deployment: (name: string, pod: string, path: string, size: Size, replicas: number) => Workload[];
  readonly job: (name: string, stem: string, path: string, size: Size, count: number) => Workload;
  readonly helperResources: boolean;
  /** Whether one of the `placements` has this name among its pods. */
  readonly hasOwnPlacement: (pod: string) => boolean;
}

function chartFor(root: Entry, version: string, type: string, owner: Entry): Chart {
  const global = mapAt(root.values, "global");
  const size: Chart["size"] = (resources, fallback) => {
    const given = isMap(resources) && Object.keys(resources).length > 0 ? resources : fallback;
    if (global.omitResources === true) return NOTHING;
    const memoryMiB = Math.ceil(quantity(at(given, "memory")) / 2 ** 20);
    return { milliCpu: Math.round(quantity(at(given, "cpu")) * 1000), memoryMiB };
  };
  const sizeOr = (resources: unknown, cpu: string, memory: string): Size =>
    size({ cpu: at(resources, "cpu") ?? cpu, memory: at(resources, "memory") ?? memory });
  const postRun = sizeOr(global.monitoringResources, `${SIDECAR.milliCpu}m`, `${SIDECAR.memoryMiB}Mi`);
  // Sasha's pods are the only ones without the container that collects crash reports.
  const sidecar = type === "sasha" ? NOTHING : postRun;
  const target = ["esp", "dali", "sasha", "dafilesrv"].includes(type) ? undefined : owner.name;
  const hpa = mapAt(global, "hpas", text(owner.values.hpa), "hpa");
  const placed = new Set(listAt(root.values, "placements").flatMap((placement) => listAt(placement, "pods")));
  const common = { type, target, requests: true };
  const { helperResources } = chartFeatures(version);
  return {
    size,
    helperResources,
    hasOwnPlacement: (pod) => placed.has(pod),
    stub: (own, jobs) =>
      helperResources
        ? sizeOr(isMap(own) ? own : global.stubInstanceResources, "200m", "400Mi")
        : times(sizeOr(global.stubInstanceResources, "50m", "200Mi"), countOr(jobs, 1)),
    deployment: (name, pod, path, container, replicas) => {
      const pods = { ...common, ...plus(container, sidecar), name, pod, path, isJob: false, perJob: 0 };
      const idle = Math.max(replicas, countOr(hpa.minReplicas, 0));
      return [
        { ...pods, when: "idle", count: idle },
        { ...pods, when: "burst", count: countOr(hpa.maxReplicas, 0) - idle },
      ];
    },
    job: (name, stem, path, container, count) => {
      const pod = `${stem}-job-_HPCC_JOBNAME_`;
      return { ...common, ...plus(container, sidecar), name, pod, path, count, isJob: true, perJob: 1, when: "burst" };
    },
  };
}

type Component = (entry: Entry, chart: Chart) => Workload[];

function server(title: string, fallback?: unknown): Component {
  return ({ name, path, values }, { size, deployment }) =>
    deployment(title, name, `${path}.resources`, size(values.resources, fallback), countOr(values.replicas, 1));
}

const ESP_TITLES: Record<string, string | undefined> = {
  eclwatch: "ECL Watch",
  eclservices: "ECL services",
  eclqueries: "query service",
};
const SMALL_DEFAULT = { cpu: "500m", memory: "200Mi" };

const dali: Component = (entry, { size, deployment }) => {
  const containers = [entry, ...sashaServices(entry, "services")].map(({ values }) => size(values.resources));
  return deployment("Dali", entry.name, `${entry.path}.resources`, containers.reduce(plus), 1);
};

/** A server that runs each job as a child process, or else starts a Job for it. */
function agent(title: string, jobTitle: string, compiles: boolean): Component {
  return (entry, chart) => {
    const { name, path, values } = entry;
    if (values.useChildProcesses === true) return server(title)(entry, chart);
    const replicas = countOr(values.replicas, 1);
    const [key, own] =
      compiles && chart.helperResources
        ? ["timedChildResources", chart.size(values.timedChildResources, { cpu: "1", memory: "1Gi" })]
        : ["stubResources", chart.stub(values.stubResources, values.maxActive)];
    const stem = compiles ? "compile" : text(values.type ?? "hthor");
    const jobs = replicas * countOr(values.maxActive, 1);
    return [
      ...chart.deployment(title, name, `${path}.${key}`, own, replicas),
      chart.job(jobTitle, stem, `${path}.resources`, chart.size(values.resources), jobs),
    ];
  };
}

const roxie: Component = (entry, chart) => {
  const { name, path, values } = entry;
  if ((values.singleNode ?? values.localAgent) === true) return server("Roxie")(entry, chart);
  const part = (title: string, pod: string, key: string, replicas: number): Workload[] =>
    chart.deployment(title, `${name}-${pod}`, `${path}.${key}`, chart.size(values[key], values.resources), replicas);
  const topology = chart.helperResources ? chart.size(values.topoResources, SMALL_DEFAULT) : chart.stub(undefined, 1);
  const topologyServers = countOr(at(values, "topoServer", "replicas"), 1);
  const length = Math.min(MOST_CHANNELS, countOr(values.numChannels, 1));
  const channels = Array.from({ length }, (_, index) => `agent-${index + 1}`);
  const agents = (channel: string): Workload[] =>
    part("Roxie agent", channel, "channelResources", countOr(values.replicas ?? 1, 0));
  const isApart = (channel: string): boolean => chart.hasOwnPlacement(`${name}-${channel}`);
  // The other channels are all placed alike, so they are counted as one workload, which keeps planning fast.
  const alike = channels.filter((channel) => !isApart(channel));
  const firstAlike = alike.slice(0, 1).flatMap(agents);
  const servers = countOr(values.serverReplicas, 0);
  const topologyPods = chart.deployment(
    "Roxie topology server",
    `${name}-toposerver`,
    `${path}.topoResources`,
    topology,
    topologyServers,
  );
  return [
    ...firstAlike.map((pods) => ({ ...pods, count: pods.count * alike.length })),
    ...channels.filter(isApart).flatMap(agents),
    ...(servers > 0 ? part("Roxie server", "server", "serverResources", servers) : []),
    ...topologyPods.filter(({ when }) => when === "idle"),
  ];
};

const thor: Component = ({ name, path, values }, { size, stub, deployment, job }) => {
  const eclAgents = countOr(values.eclAgentReplicas, 1);
  const thorAgents = countOr(values.thorAgentReplicas, 1);
  // A manager and a set of workers are started for each running graph, not for each job.
  const graphs = thorAgents * countOr(values.maxGraphs, 1);
  const workers = countOr(values.numWorkers, 1);
  const perPod = countOr(values.numWorkersPerPod, 1);
  const perJob = Math.ceil(workers / perPod);
  const worker = size(values.workerResources);
  const workflow = size(values.eclAgentResources);
  const shared = values.eclAgentUseChildProcesses !== false;
  const stubPath = `${path}.stubResources`;
  const workflowPath = `${path}.eclAgentResources`;
  const eclAgent = shared ? workflow : stub(values.stubResources, values.maxJobs);
  const workflows = shared ? 0 : eclAgents * countOr(values.maxJobs, 1);
  const stem = text(values.eclAgentType ?? "hthor");
  const thorAgent = stub(values.stubResources, values.maxGraphs);
  const manager = job("Thor manager", "thormanager", `${path}.managerResources`, size(values.managerResources), graphs);
  const workerPods = job(
    "Thor worker",
    "thorworker",
    `${path}.workerResources`,
    times(worker, perPod),
    graphs * perJob,
  );
  const lingerMinutes = countOr(values.lingerPeriod, 0) / 60 || undefined;
  const sized = { name, workers, maxJobs: graphs, worker, lingerMinutes };
  return [
    ...deployment("Thor's ECL agent", `${name}-eclagent`, shared ? workflowPath : stubPath, eclAgent, eclAgents),
    ...deployment("Thor agent", `${name}-thoragent`, stubPath, thorAgent, thorAgents),
    { ...manager, when: "job" },
    { ...job("Thor workflow job", stem, workflowPath, { ...workflow, milliCpu: 0 }, workflows), requests: false },
    { ...workerPods, when: "job", perJob, workersPerPod: perPod, thor: sized },
  ];
};

const COMPONENTS: Record<string, Component> = {
  dali,
  esp: (entry, chart) => server(ESP_TITLES[text(entry.values.application)] ?? "ESP service")(entry, chart),
  dfuserver: server("DFU server"),
  eclccserver: agent("compile server", "compile job", true),
  eclagent: agent("hThor agent", "hThor job", false),
  eclscheduler: server("scheduler", SMALL_DEFAULT),
  sasha: (entry, chart) => server("Sasha")({ ...entry, name: `sasha-${entry.name}` }, chart),
  thor,
  roxie,
  dafilesrv: (entry, chart) =>
    server(entry.values.application === "spray" ? "spray service" : "file server")(entry, chart),
};

export function listWorkloads(root: Entry, version: string): Workload[] {
  const workloads = Object.entries(COMPONENTS).flatMap(([type, component]) => {
    const owners = type === "sasha" ? sashaServices(root, type) : entries(root, type);
    return owners.flatMap((entry) => component(entry, chartFor(root, version, type, entry)));
  });
  return workloads.filter(({ count }) => count > 0);
}
