// `hpcc-aks stop` and `hpcc-aks start`
import { isBusy, type LiveCluster, openCluster } from "../../clients/azure/cluster";
import { type LoginOptions, openEclWatch } from "../../clients/eclwatch/open";
import { waitForWork } from "../../clients/eclwatch/wait";
import { EXIT, Failure, isTimeout } from "../../shared/failure";
import { deadlineOf, type OnlineOptions } from "../../shared/options";
import { type Report, withProgress } from "../../shared/report";
import { notDeployed, readDeployment } from "../../stack/deployment";
import { openStack } from "../../stack/pulumi";
import { openSite } from "../../clients/kubernetes/site";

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

function report({ name }: LiveCluster, state: string, changed: boolean, advice: readonly string[] = []): Report {
  return {
    json: { cluster: name, power_state: state, changed },
    lines: [`${name} is ${changed ? "" : "already "}${state.toLowerCase()}.`, ...advice],
  };
}

export async function switchPower(verb: keyof typeof SWITCHES, options: PowerOptions): Promise<Report> {
  const { during, after, advice } = SWITCHES[verb];
  const stack = await openStack(options);
  const id = (await readDeployment(stack, { decrypt: false }))?.cluster_id ?? notDeployed(stack, "cluster");
  const cluster = await openCluster(id, deadlineOf(options));
  const { session, name, power, provisioning } = cluster;
  if (isBusy(cluster)) {
    throw new Failure(`${name} is busy (${provisioning}). Try again when \`hpcc-aks status\` shows that it is done.`);
  }
  // After a failed attempt the power state may show the goal that was not reached.
  if (power === after && provisioning === "Succeeded") return report(cluster, after, false);
  if (options.waitForJobs === true) {
    const site = await openSite(options);
    await waitForWork(site, await openEclWatch(site, options, session.deadline), "wait", options);
    // Afresh, since the wait may have outlasted Azure's token.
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
