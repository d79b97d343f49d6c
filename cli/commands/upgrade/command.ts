// `hpcc-aks upgrade`
import { ALLOW_DOWNGRADE } from "../../../components/chart/hpcc-version";
import { refuseDuringRestore } from "../backup/mark";
import { repositoryOf } from "../backup/repository";
import { backUpStopped, copyAhead } from "../backup/take";
import { start } from "../../clients/kubernetes/hpcc";
import { openSite, type Site } from "../../clients/kubernetes/site";
import { confirm, type ConfirmOptions, requireSomeoneToAsk } from "../../shared/confirm";
import type { EclWatch } from "../../clients/eclwatch/client";
import { type LoginOptions, openEclWatch } from "../../clients/eclwatch/open";
import { switchQueues } from "../../clients/eclwatch/queues";
import { retryingOutages } from "../../clients/eclwatch/retry";
import { RENEWAL_MINUTES } from "../../clients/eclwatch/trust";
import { waitForWork } from "../../clients/eclwatch/wait";
import { EXIT, explain, Failure, withState } from "../../shared/failure";
import { untilInterrupted } from "../../shared/interrupt";
import { deadlineOf, type OnlineOptions } from "../../shared/options";
import { progress, type Report, withProgress } from "../../shared/report";
import { followPulumi } from "../../stack/pulumi";
import { runChecks } from "../verify/checks";
import { parseVersion, setVersion } from "./version";

export interface UpgradeOptions extends OnlineOptions, LoginOptions, ConfirmOptions {
  readonly finish?: boolean;
}

const QUEUES_TIMEOUT_MS = 300_000;

const commandFor = ({ stack }: Site, command: string): string => `${command} --stack ${stack.name}`;
const finishing = (site: Site): string => `\`${commandFor(site, "hpcc-aks upgrade --finish")}\``;

/** An interrupt does not end it, since queues that stay paused would look like a hung cluster. */
function setQueues(eclWatch: EclWatch, verb: "Pausing" | "Resuming"): Promise<void> {
  const action = verb === "Pausing" ? "PauseQueue" : "ResumeQueue";
  return withProgress(`${verb} the queues`, () =>
    switchQueues(eclWatch, action, AbortSignal.timeout(QUEUES_TIMEOUT_MS)),
  );
}

function wayBack(site: Site, backup: string | null): string {
  const old = site.deployment.hpcc_version ?? "the old version";
  const steps = [
    site.deployment.settings_from === "code"
      ? `(set hpcc_version to ${old} in the program)`
      : commandFor(site, `pulumi config set hpcc_version ${old}`),
    commandFor(site, `${ALLOW_DOWNGRADE}=true pulumi up`),
    commandFor(site, backup === null ? "hpcc-aks upgrade --finish" : `hpcc-aks restore ${backup} --own`),
  ];
  const risk = backup === null ? ", with no backup to restore if the new version has changed Dali's store" : "";
  return [`To go back to ${old}${risk}:`, ...steps.map((step) => `  ${step}`)].join("\n");
}

/** All that comes before `pulumi up`. Gives the backup's id. If it fails, it undoes what it did. */
async function prepare(
  site: Site,
  eclWatch: EclWatch,
  version: string | undefined,
  options: UpgradeOptions,
  signal: AbortSignal,
): Promise<string | null> {
  const repository = site.backup?.account_id === undefined ? undefined : repositoryOf(site, { own: true });
  const restoreConfig = version === undefined ? undefined : await setVersion(site, version);
  let paused = false;
  try {
    await followPulumi(site.stack, ["preview", "--suppress-outputs"]);
    const backup = repository ? "takes an exact backup" : "takes NO backup, since the setting backup is off";
    const what = `This pauses the queues, waits for running jobs, ${backup}, and makes the changes above.`;
    await confirm([what], options, signal);
    if (repository) await copyAhead(repository, signal);
    signal.throwIfAborted();
    paused = true;
    await setQueues(eclWatch, "Pausing");
    await waitForWork(site, eclWatch, "skip", options, signal);
    const id = repository ? await backUpStopped(repository, signal) : null;
    signal.throwIfAborted();
    return id;
  } catch (error) {
    if (paused)
      await setQueues(eclWatch, "Resuming").catch((cause: unknown) => {
        progress(`The queues are still paused; ${finishing(site)} resumes them. ${explain(cause)}`);
      });
    await restoreConfig?.().catch((cause: unknown) => {
      progress(`hpcc_version is still ${String(version)} in the stack's config. Set it back. ${explain(cause)}`);
    });
    throw error;
  }
}

/** Logs in afresh, since the update may have changed the login, the URL or the certificate. */
async function finish(options: UpgradeOptions, signal: AbortSignal): Promise<Report> {
  const site = await openSite(options);
  // The load balancer may not have found ECL Watch's new pod yet, and that may still serve an old certificate.
  const limit = AbortSignal.any([AbortSignal.timeout(RENEWAL_MINUTES * 60_000), signal]);
  const eclWatch = await withProgress("Logging in to ECL Watch", () =>
    retryingOutages(() => openEclWatch(site, options, limit), limit),
  );
  await setQueues(eclWatch, "Resuming");
  const deadline = AbortSignal.any([deadlineOf(options), signal]);
  const report = await runChecks(site.deployment, eclWatch, deadline);
  if (report.exitCode !== EXIT.success) throw new Failure(report.lines.join("\n"), report.exitCode);
  const version = site.deployment.data_hpcc_version ?? site.deployment.hpcc_version ?? "";
  return {
    json: { hpcc_version: version, verify: report.json },
    lines: [`HPCC ${version} runs, and its queues are open.`, ...report.lines],
  };
}

export async function upgrade(typed: string | undefined, options: UpgradeOptions): Promise<Report> {
  if (options.finish === true && typed !== undefined) throw new Failure("--finish takes no version.", EXIT.usage);
  const version = typed === undefined ? undefined : parseVersion(typed);
  if (options.finish !== true) requireSomeoneToAsk(options);
  const site = await openSite(options);
  return untilInterrupted(async (signal) => {
    await refuseDuringRestore(site, signal);
    if (options.finish === true) {
      await start(site, "HPCC", signal);
      return finish(options, signal);
    }
    const eclWatch = await withProgress("Logging in to ECL Watch", () => openEclWatch(site, options, signal));
    const backup = await withState("Nothing was upgraded.", signal, () =>
      prepare(site, eclWatch, version, options, signal),
    );
    const back = wayBack(site, backup);
    const halfWay = `HPCC may be stopped or partly upgraded, and its queues are paused. To go on, fix the cause and run \`${commandFor(site, "pulumi up")}\`, then ${finishing(site)}.`;
    await withState(`${halfWay}\n${back}`, signal, () =>
      followPulumi(site.stack, ["up", "--yes", "--skip-preview", "--suppress-outputs"]),
    );
    const unproven = `The update is done, but HPCC has not passed its check. ${finishing(site)} resumes the queues and checks again.`;
    const { json, lines } = await withState(`${unproven}\n${back}`, signal, () => finish(options, signal));
    return {
      json: { ...(json as object), backup },
      lines: [...lines, ...(backup === null ? [] : [`The backup from before the upgrade is ${backup}.`])],
    };
  });
}
