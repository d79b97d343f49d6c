// The chart's lists of components. A list replaces the chart's default whole, so each entry is complete.
import { MAIN_ROXIE, MAIN_THOR } from "../../capacity/topology";
import { SPRAY_SERVICE } from "../../chart/placements";
import type { Values } from "../../chart/reading";
import { chartFeatures, sharesEclAgent } from "../../chart/versions";
import type { Roxie } from "../../nodes/capacity";
import { agentStub, compileServer, STUB, topologyServers } from "../../nodes/pod-sizes";
import { isMap } from "../../util/values";
import { resources, sizesOf, type ValuesSpec } from "./spec";

/** Roxie's own port has no login, so it stays inside the cluster. */
export const ROXIE_VISIBILITY = "incluster";

/** An evicted job is not tried again, and an evicted Dali stops everything. Older charts do not say this themselves. */
const NO_EVICTION = { "cluster-autoscaler.kubernetes.io/safe-to-evict": "false" };

/** A pool may start from no nodes, and HPCC would fail a job after ten minutes. Thor's manager waits this long itself. */
const NODE_WAIT_SECONDS = 3600;
/** The startup probe would otherwise kill a Dali that needs five minutes to load its store. */
const DALI_START_SECONDS = 1800;

export function engineValues(spec: ValuesSpec<unknown>, internalCertificates: boolean): Values {
  const { version } = spec;
  const sizes = sizesOf(spec);
  const { thors = [], roxies = [] } = spec;
  const { helperResources, schedulingTimeout } = chartFeatures(version);
  const waitForNodes = schedulingTimeout && { schedulingTimeoutSecs: NODE_WAIT_SECONDS };
  return {
    dali: [
      {
        name: "mydali",
        annotations: NO_EVICTION,
        auth: "none",
        maxStartupTime: DALI_START_SECONDS,
        resources: resources(sizes.dali),
        services: { coalescer: { service: { servicePort: 8877 }, resources: resources(sizes.coalescer) } },
      },
    ],
    dafilesrv: [
      {
        name: SPRAY_SERVICE,
        application: "spray",
        service: { servicePort: 7300, visibility: "cluster" },
        resources: resources(sizes.spray),
      },
    ],
    dfuserver: [{ name: "dfuserver", annotations: NO_EVICTION, maxJobs: 1, resources: resources(sizes.dfuserver) }],
    eclscheduler: [{ name: "eclscheduler", resources: resources(STUB) }],
    eclagent: [
      {
        name: "hthor",
        annotations: NO_EVICTION,
        type: "hthor",
        prefix: "hthor",
        replicas: 1,
        maxActive: sizes.hthorJobsAtOnce,
        useChildProcesses: false,
        resources: resources(sizes.hthorJob),
        ...(helperResources && { stubResources: resources(agentStub(sizes.hthorJobsAtOnce)) }),
        ...waitForNodes,
      },
    ],
    eclccserver: [
      {
        name: "myeclccserver",
        annotations: NO_EVICTION,
        replicas: 1,
        maxActive: sizes.compilesAtOnce,
        useChildProcesses: false,
        listen: [],
        // A compile Job that is stopped while it waits for more keeps first place at the queue, and the next job then
        // stays submitted: `hasHigherPriorityClients` in common/workunit/wujobq.cpp.
        lingerPeriod: 0,
        resources: resources(sizes.compileJob),
        ...(helperResources && { timedChildResources: resources(compileServer(sizes.compilesAtOnce)) }),
        ...waitForNodes,
      },
    ],
    roxie: roxies.map((each) => roxie(each, helperResources)),
    thor: thors.map(({ name, workers, maxJobs, worker, lingerMinutes }) => ({
      name,
      annotations: NO_EVICTION,
      // It goes before a file's relative name. With one for all, the Thors share their files.
      prefix: MAIN_THOR,
      numWorkers: workers,
      maxJobs,
      // maxJobs alone only queues: it is each graph that gets a manager and workers.
      maxGraphs: maxJobs,
      managerResources: resources(sizes.thorManager),
      workerResources: resources(worker),
      eclAgentResources: resources(sizes.thorEclAgent),
      eclAgentUseChildProcesses: sharesEclAgent(version, internalCertificates),
      ...(helperResources && { stubResources: resources(agentStub(maxJobs)) }),
      ...(lingerMinutes !== undefined && { lingerPeriod: 60 * lingerMinutes }),
      maxGraphStartupTime: NODE_WAIT_SECONDS,
      ...waitForNodes,
    })),
  };
}

function roxie({ name, channels, replicas, agent }: Roxie, helperResources: boolean): Values {
  return {
    name,
    prefix: MAIN_ROXIE,
    services: [{ name, servicePort: 9876, listenQueue: 200, numThreads: 30, visibility: ROXIE_VISIBILITY }],
    replicas,
    numChannels: channels,
    // Above 0, the chart's Service selects no pod.
    serverReplicas: 0,
    // Storage may not keep the time of a file that is restored, and Roxie would then refuse the file.
    checkFileDate: false,
    topoServer: { replicas: topologyServers(replicas) },
    channelResources: resources(agent),
    ...(helperResources && { topoResources: resources(STUB) }),
  };
}

/**
 * Roxie's own default is to serve every channel in one process, and newer charts no longer turn that off. Each pod then
 * has one channel's data, and a query that reads a file hangs. See `defaultYaml` in roxie/roxie/roxie.cpp.
 */
export function withChannelsApart(values: Values): Values {
  if (!Array.isArray(values.roxie)) return values;
  const apart = (entry: unknown): unknown =>
    isMap(entry) && Number(entry.numChannels) > 1 && entry.singleNode !== true
      ? { localAgent: false, ...entry }
      : entry;
  return { ...values, roxie: values.roxie.map(apart) };
}
