// Runs a Job from a CronJob's template with kubectl, and shows its log as progress.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { isTransient } from "../../../components/scripts/retries.cjs";
import { pollUntil } from "../../../components/scripts/poll.cjs";
import { EXIT, explain, Failure } from "../../shared/failure";
import { progress } from "../../shared/report";
import { followTool, runTool, runToolForJson } from "../../shared/tools";
import { clusterReader } from "./api";
import { hasEnded, listPods, type Pod, whyNotReady } from "./pods";

/** A new node, the image's pull and the mounts come first. */
const START_MINUTES = 20;
/** A line that is meant for this command, and not for people. */
const RESULT = "result ";

export interface JobRequest {
  readonly kubeconfig: string;
  readonly namespace: string;
  readonly cronJob: string;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** Leave it in the cluster once it has ended, where the CronJob counts it as one of its own. */
  readonly keep?: boolean;
}

export interface JobEnding {
  readonly exitCode: number;
  /** As Kubernetes gives it, such as OOMKilled or Evicted. */
  readonly why: string;
  /** What its last line that begins with `result` says. */
  readonly result?: string;
}

const container = z.looseObject({ env: z.array(z.unknown()).default([]) });
const draft = z.looseObject({
  spec: z.looseObject({ template: z.looseObject({ spec: z.looseObject({ containers: z.tuple([container]) }) }) }),
});

async function create(flags: readonly string[], name: string, { cronJob, args, env = {} }: JobRequest): Promise<void> {
  const dryRun = ["create", "job", name, `--from=cronjob/${cronJob}`, "--dry-run=client", "--output=json"];
  const job = draft.parse(await runToolForJson("kubectl", [...flags, ...dryRun]));
  const [task] = job.spec.template.spec.containers;
  task.env.push(...Object.entries(env).map(([key, value]) => ({ name: key, value })));
  task.args = args;
  job.spec.backoffLimit = 0;
  await runTool("kubectl", [...flags, "create", "--validate=false", "--filename=-"], { input: JSON.stringify(job) });
}

async function follow(
  flags: readonly string[],
  name: string,
  { kubeconfig, namespace }: JobRequest,
  signal: AbortSignal,
): Promise<JobEnding> {
  const get = clusterReader(kubeconfig, signal);
  let pod: Pod | undefined;
  // A Job may take hours, and must outlast a break in this machine's connection.
  const read = (): Promise<Pod | undefined> =>
    listPods(get, namespace, `job-name=${name}`).then(
      ([found]) => found,
      (error: unknown) => {
        if (signal.aborted || !isTransient(error)) throw error;
        progress(`${explain(error)} Trying again.`);
        return pod;
      },
    );
  let obstacle = "Kubernetes has made no pod for it";
  const started = await pollUntil(START_MINUTES * 60, async () => {
    pod = await read();
    if (pod === undefined || pod.status.phase !== "Pending") return pod !== undefined;
    const now = whyNotReady(pod.status);
    if (now !== obstacle) progress(`Waiting for the pod: ${(obstacle = now)}`);
    return false;
  });
  if (!started || pod === undefined)
    throw new Failure(`The Job ${name} did not start in ${START_MINUTES} minutes. ${obstacle}.`, EXIT.unavailable);

  const logs = [...flags, "logs", pod.metadata.name];
  const show = (line: string): void => {
    if (!line.startsWith(RESULT)) progress(`  ${line}`);
  };
  let from: string[] = [];
  await pollUntil(Infinity, async () => {
    await followTool("kubectl", [...logs, "--follow", ...from], { signal }, show).catch(() => undefined);
    from = ["--tail=0"];
    pod = await read();
    return pod === undefined || hasEnded(pod);
  });
  const ended = pod as Pod | undefined;
  if (ended === undefined) throw new Failure(`The pod of the Job ${name} was deleted before it ended.`);
  if (ended.status.phase === "Failed") {
    const exitCode = ended.status.containerStatuses[0]?.state.terminated?.exitCode ?? 1;
    return { exitCode: exitCode === 0 ? 1 : exitCode, why: whyNotReady(ended.status) };
  }
  const lines = (await runTool("kubectl", [...logs, "--tail=200"])).split("\n");
  return { exitCode: 0, why: "", result: lines.findLast((line) => line.startsWith(RESULT))?.slice(RESULT.length) };
}

/** A Job that has not ended when this does is deleted. */
export async function runKubernetesJob(request: JobRequest, signal: AbortSignal): Promise<JobEnding> {
  signal.throwIfAborted();
  const folder = mkdtempSync(join(tmpdir(), "hpcc-aks-"));
  writeFileSync(join(folder, "config"), request.kubeconfig);
  const flags = [`--kubeconfig=${join(folder, "config")}`, `--cache-dir=${folder}`, `--namespace=${request.namespace}`];
  const name = `${request.cronJob}-manual-${Date.now().toString(36)}`;
  let ending: JobEnding | undefined;
  try {
    await create(flags, name, request);
    return (ending = await follow(flags, name, request, signal));
  } finally {
    if (ending === undefined || request.keep !== true)
      await runTool("kubectl", [...flags, "delete", "job", name, "--wait=false"]).catch(() => undefined);
    rmSync(folder, { recursive: true, force: true });
  }
}
