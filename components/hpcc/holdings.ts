// What `HpccRelease` holds: its running pods, and the jobs that they run.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { PLACEHOLDERS } from "../chart/endpoints";
import { at, entries, rootEntry, type Values } from "../chart/reading";
import { roxieQueues } from "../chart/services";
import { type Holding, keepsComponent, type Loss, type Supports } from "../guard/holding";
import { CLUSTER, NODES } from "../guard/names";
import type { Update } from "../shared/feature";
import { deployedRelease } from "../state/deployed-release";
import type { StackState } from "../state/stack-state";
import type { HpccSettings } from "./settings";

const ENGINES = "engines";
const UPGRADE = "`hpcc-aks upgrade` makes the same update, and lets jobs end first.";

/**
 * The values that reach the pod templates of Dali and of the servers that run jobs. The chart leaves the rest of `global`
 * out of the digest with which it restarts a pod: `hpcc.getConfigSHA` in templates/_helpers.tpl.
 */
const OF_ENGINES = [
  ...[
    "dali",
    "dafilesrv",
    "dfuserver",
    "eclagent",
    "eclccserver",
    "thor",
    "storage",
    "placements",
    "security",
    "bundles",
  ],
  ...["image", "env", "user", "privileged", "metrics", "stubInstanceResources", "sidecarResources"].map(
    (key) => `global.${key}`,
  ),
  ...["storage", "git", "jfrog", "ecl", "eclUser", "codeSign", "codeVerify", "system", "authn"].map(
    (category) => `secrets.${category}`,
  ),
  "certificates.enabled",
  "certificates.issuers.local",
];
const OF_OTHER_PODS = ["esp", "roxie", "sasha", "eclscheduler", "secrets.esp"];

/** Leaves out what the plan has only placeholders for, and what restarts no pod. */
function comparable(values: Values, suffix: string): Values {
  const text = JSON.stringify(values).replaceAll(suffix, PLACEHOLDERS.suffix);
  return JSON.parse(text, (key, value: unknown) => {
    if (["logging", "replicas", "trustClients"].includes(key)) return undefined;
    return key === "service" ? at(value, "servicePort") : value;
  }) as Values;
}

function unchanged(paths: readonly string[], deployed: Values, planned: Values): Supports {
  const isSame = (path: string[]): boolean => isDeepStrictEqual(at(deployed, ...path), at(planned, ...path));
  return Object.fromEntries(paths.map((path) => [`a change of the chart's value ${path}`, isSame(path.split("."))]));
}

/** Thor's pods linger after a job, so they are a sign of one only where its workflow has no Job of its own. */
function isWork(job: string, values: Values): boolean {
  const hasNoJob = entries(rootEntry(values), "thor").some((thor) => thor.values.eclAgentUseChildProcesses !== false);
  return hasNoJob || !/^thor(manager|worker)-/.test(job);
}

async function runningJobs({ kubernetesJobs }: Update, namespace: string, values: Values): Promise<Loss | undefined> {
  const jobs = await kubernetesJobs(namespace);
  if (jobs === undefined) {
    const what = "may end running jobs, and cannot see whether there are any, because the cluster does not answer";
    return { harm: "consent", what, remedy: "Deploy without this edit first, if that is what lets this machine in." };
  }
  const workunits = jobs.filter((job) => isWork(job, values)).map((job) => /w\d{8}-\d{6}(-\d+)?/.exec(job)?.[0] ?? job);
  const names = [...new Set(workunits)].map((name) => name.replace(/^w(?=\d)/, "W")).sort();
  const what = `ends the running job${names.length === 1 ? "" : "s"} ${names.join(", ")}`;
  return names.length === 0 ? undefined : { harm: "consent", what, remedy: UPGRADE };
}

export function releaseHoldings(settings: HpccSettings, update: Update): Holding[] {
  const { state, chart, values } = update;
  const release = deployedRelease(state);
  if (release === undefined) return [];
  const [random] = state.find("HpccRelease/RandomString", "hpcc-suffix", z.object({ result: z.string() }));
  const suffix = random?.result ?? PLACEHOLDERS.suffix;
  const [deployed, planned] = [comparable(release.values, suffix), comparable(values.merged, suffix)];
  const isKept = settings.components.includes("hpcc");
  const engines: Supports = {
    hpcc_namespace: [release.namespace, settings.hpcc_namespace],
    hpcc_version: [release.version, chart.version],
    ...unchanged(OF_ENGINES, deployed, planned),
    "a change in the list of Roxies": isDeepStrictEqual(
      roxieQueues(rootEntry(deployed)),
      roxieQueues(rootEntry(planned)),
    ),
  };
  const restart = {
    harm: "notice",
    what: "restarts HPCC's engines, which ends any job or spray",
    remedy: UPGRADE,
  } as const;
  return [
    isKept
      ? { name: ENGINES, restsOn: engines, loss: restart }
      : { name: ENGINES, restsOn: keepsComponent(settings, "hpcc"), loss: { harm: "notice", what: "removes HPCC" } },
    {
      restsOn: isKept ? unchanged(OF_OTHER_PODS, deployed, planned) : {},
      loss: { harm: "notice", what: "restarts some of HPCC's services, such as ECL Watch or Roxie" },
    },
    {
      inside: [CLUSTER, NODES, ENGINES],
      loss: async () => {
        const loss = await runningJobs(update, release.namespace, release.values);
        return loss && { ...loss, id: `${loss.what} ${release.modified ?? ""}` };
      },
    },
  ];
}

/** The planes of a release that a program has given a storage class. Their volumes are deleted with their claims. */
export function claimHoldings(
  wanted: { readonly hpcc_namespace: string; readonly storage_class?: string },
  state: StackState,
  component: string,
): Holding[] {
  const claim = z.object({
    metadata: z.object({ name: z.string(), namespace: z.string() }),
    spec: z.object({ storageClassName: z.string().min(1) }),
  });
  return state.find("HpccRelease/PersistentVolumeClaim", `${component}-.+-claim`, claim).map((resource) => ({
    restsOn: {
      hpcc_namespace: [resource.metadata.namespace, wanted.hpcc_namespace],
      storage_class: resource.spec.storageClassName === wanted.storage_class,
    },
    loss: { harm: "data", what: `deletes the claim ${resource.metadata.name}, with all its files`, resource },
  }));
}
