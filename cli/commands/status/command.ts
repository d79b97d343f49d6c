// `hpcc-aks status`
import { deployerAddress } from "../../../components/machine/address";
import { NoAnswerError } from "../../../components/scripts/kubernetes.cjs";
import { type Recommendation, recommendationsFor } from "../../clients/azure/advisor";
import { allowedRanges, type LiveCluster, lockOut, openCluster } from "../../clients/azure/cluster";
import { backupHealth, healthLines } from "../backup/health";
import type { LoginOptions } from "../../clients/eclwatch/open";
import { EXIT, explain, Failure } from "../../shared/failure";
import { deadlineOf, type OnlineOptions } from "../../shared/options";
import { bullets, type Report, section, withProgress } from "../../shared/report";
import { type Deployment, notDeployed, readDeployment } from "../../stack/deployment";
import { openStack, type Stack } from "../../stack/pulumi";
import { type PodHealth, podHealth } from "./pod-health";
import { activityLines, readActivity } from "./activity";
import { clusterReader } from "../../clients/kubernetes/api";
import { siteOf } from "../../clients/kubernetes/site";

async function readPods(cluster: LiveCluster, stack: Stack, { secrets, backup }: Deployment): Promise<PodHealth> {
  const kubeconfig = secrets.kubeconfig ?? notDeployed(stack, "kubeconfig");
  try {
    return await podHealth(clusterReader(kubeconfig, cluster.session.deadline), backup?.namespace);
  } catch (error) {
    // The allow-list drops packets, so all that a locked-out machine sees is silence.
    if (!(error instanceof NoAnswerError) || allowedRanges(cluster).length === 0) throw error;
    const address = await deployerAddress().catch(() => undefined);
    throw new Failure((address && lockOut(cluster, address)) ?? explain(error));
  }
}

function podLines({ total, not_ready: unready }: PodHealth): string[] {
  return [
    `  ${total - unready.length} of ${total} are ready or finished.`,
    ...bullets(
      unready.map(
        ({ namespace, name, why, starting }) => `${namespace}/${name}${starting ? " (starting)" : ""}: ${why}`,
      ),
    ),
  ];
}

function adviceLines(advice: readonly Recommendation[]): string[] {
  const describe = ({ category, impact, resource, problem, solution }: Recommendation): string =>
    `${category}, ${impact}, ${resource}: ${[...new Set([problem, solution])].join(" - ")}`;
  return advice.length === 0 ? ["  No recommendations."] : bullets(advice.map(describe));
}

export async function status(options: OnlineOptions & LoginOptions): Promise<Report> {
  const stack = await openStack(options);
  const deployment = (await readDeployment(stack, { decrypt: true })) ?? notDeployed(stack, "cluster");
  const id = deployment.cluster_id ?? notDeployed(stack, "cluster");
  const errors: string[] = [];
  const orNull = <T>(what: string, reading: Promise<T>): Promise<T | null> =>
    reading.catch((error: unknown) => {
      errors.push(`${what} could not be read. ${explain(error)}`);
      return null;
    });

  const [cluster, pods, activity, backups, advice] = await withProgress("Asking Azure and the cluster", async () => {
    const live = await openCluster(id, deadlineOf(options));
    const groups = [live.resourceGroup, live.details.nodeResourceGroup, ...deployment.resource_groups];
    const [runs, { deadline }] = [live.power === "Running", live.session];
    const parts = await Promise.all([
      runs ? orNull("The pods", readPods(live, stack, deployment)) : null,
      runs && deployment.endpoints.length > 0 ? readActivity(siteOf(stack, deployment), options, deadline) : null,
      runs && deployment.backup ? orNull("The backups", backupHealth(siteOf(stack, deployment), deadline)) : null,
      orNull("Advisor", recommendationsFor(live.session, [...new Set(groups.filter((group) => group !== undefined))])),
    ]);
    return [live, ...parts] as const;
  });

  const { name, power, provisioning } = cluster;
  const unwell =
    provisioning === "Failed" ||
    pods?.not_ready.some(({ starting }) => !starting) === true ||
    (activity?.halted ?? null) !== null ||
    (backups !== null && (backups.overdue || backups.unfinished_restore !== null));
  return {
    json: {
      cluster: name,
      power_state: power,
      provisioning_state: provisioning,
      pods,
      jobs: activity?.jobs ?? null,
      halted: activity?.halted ?? null,
      backups,
      recommendations: advice,
      errors,
    },
    lines: [
      `${name}: ${power}${provisioning === "Succeeded" ? "" : ` (${provisioning})`}`,
      ...(power === "Stopped" ? ["Run `hpcc-aks start` before `pulumi up` or `refresh`."] : []),
      ...section("Pods", pods ? podLines(pods) : []),
      ...section("Jobs", activity ? activityLines(activity, typeof backups?.unfinished_restore === "string") : []),
      ...section("Backups", backups && deployment.backup ? healthLines(backups, deployment.backup) : []),
      ...section("Azure Advisor", advice ? adviceLines(advice) : []),
      ...section("Errors", bullets(errors)),
    ],
    exitCode: unwell ? EXIT.faulty : errors.length > 0 ? EXIT.unavailable : EXIT.success,
  };
}
