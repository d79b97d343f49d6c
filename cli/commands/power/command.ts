// `hpcc-aks stop` and `hpcc-aks start`
import { type AzureCluster, isBusy, openCluster } from "../../clients/azure/cluster";
import { type LoginOptions, openEclWatch } from "../../clients/eclwatch/open";
import { waitForWork } from "../../clients/eclwatch/work";
import { EXIT, Failure, isTimeout } from "../../shared/failure";
import { deadlineOf, type OnlineOptions } from "../../shared/options";
import { type Report, withProgress } from "../../shared/report";
import { notDeployed, openDeployment, openHpcc } from "../../stack/deployment";

export interface PowerOptions extends OnlineOptions, LoginOptions {
  readonly wait: boolean;
  readonly waitForJobs?: boolean;
}

const SWITCHES = {
  stop: {
    during: "Stopping",
    after: "Stopped",
    advice: "Wait 15 minutes before starting it, and start it before `pulumi up` or `refresh`.",
  },
  start: {
    during: "Starting",
    after: "Running",
    advice: "HPCC's pods take some minutes more; `hpcc-aks status` shows them.",
  },
} as const;

function report({ name }: AzureCluster, state: string, changed: boolean, advice: readonly string[] = []): Report {
  return {
    json: { cluster: name, power_state: state, changed },
    lines: [`${name} is ${changed ? "" : "already "}${state.toLowerCase()}.`, ...advice],
  };
}

export async function switchPower(verb: keyof typeof SWITCHES, options: PowerOptions): Promise<Report> {
  const { during, after, advice } = SWITCHES[verb];
  const deployment = await openDeployment(options, { decrypt: false });
  const id = deployment.cluster_id ?? notDeployed(deployment, "cluster");
  const cluster = await openCluster(id, deadlineOf(options));
  const { session, name, power, provisioning } = cluster;
  if (isBusy(cluster)) {
    throw new Failure(`${name} is busy (${provisioning}). Try again when \`hpcc-aks status\` shows that it is done.`);
  }
  // After a failed stop or start, Azure may show the power state that was asked for and not reached.
  if (power === after && provisioning === "Succeeded") return report(cluster, after, false);
  if (options.waitForJobs === true) {
    const hpcc = await openHpcc(options);
    await waitForWork(hpcc, await openEclWatch(hpcc, options, session.deadline), "wait", options);
    // Start over, because the wait may have used up the timeout and outlasted Azure's token.
    return switchPower(verb, { ...options, waitForJobs: false });
  }

  const untilDone = await session.azure.begin(`${id}/${verb}`, "aks");
  if (!options.wait) return report(cluster, during, true);
  await withProgress(`${during} ${name}`, untilDone).catch((error: unknown) => {
    if (!isTimeout(error) && !session.deadline.aborted) throw error;
    const message = `${name} is still ${during.toLowerCase()} after ${options.timeout} seconds. Azure carries on; \`hpcc-aks status\` shows how far it is.`;
    throw new Failure(message, EXIT.unavailable);
  });
  return report(cluster, after, true, [advice]);
}
