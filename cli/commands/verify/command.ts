// `hpcc-aks verify`
import { type EclWatch, retryingOutages, signInRedirect } from "../../clients/eclwatch/client";
import { type LoginOptions, openEclWatch } from "../../clients/eclwatch/open";
import { EXIT, Failure } from "../../shared/failure";
import { deadlineOf, type OnlineOptions, untilInterrupted } from "../../shared/options";
import { type Report, table, withProgress } from "../../shared/report";
import { type DeployedStack, openDeployment } from "../../stack/deployment";
import { runEclJob } from "./job";

export async function verify(options: OnlineOptions & LoginOptions): Promise<Report> {
  const deployment = await openDeployment(options);
  const deadline = deadlineOf(options);
  const eclWatch = await withProgress("Logging in to ECL Watch", () => openEclWatch(deployment, options, deadline));
  return untilInterrupted((signal) => runChecks(deployment, eclWatch, AbortSignal.any([signal, deadline])));
}

/** Roxie takes published queries only. */
const JOB_ENGINES = ["hthor", "thor"];

/** `upgrade` ends with these checks too. */
export async function runChecks(deployment: DeployedStack, eclWatch: EclWatch, deadline: AbortSignal): Promise<Report> {
  if (deployment.login?.entra === true) await requireEntraSignIn(eclWatch, deadline);
  const engines = deployment.engines.filter(({ kind }) => JOB_ENGINES.includes(kind)).map(({ name }) => name);
  if (engines.length === 0) throw new Failure("The deployment has no hThor and no Thor, so no job can run.");
  const outcomes = await withProgress(`Running a job on ${engines.join(" and ")}`, () =>
    Promise.all(engines.map((engine) => runEclJob(eclWatch, engine, deadline))),
  );
  const jobs = outcomes.map(({ exitCode, ...job }) => ({ ...job, ok: exitCode === EXIT.success }));
  return {
    json: { ok: jobs.every((job) => job.ok), url: eclWatch.url.origin, jobs },
    lines: table(jobs.map((job) => [job.ok ? "ok" : "FAILED", job.engine, job.workunit ?? "", job.message])),
    exitCode: [EXIT.faulty, EXIT.unavailable].find((code) => outcomes.some((job) => job.exitCode === code)) ?? 0,
  };
}

/** Only a person can sign in, so this checks just that a browser is redirected to the sign-in page. */
async function requireEntraSignIn(eclWatch: EclWatch, deadline: AbortSignal): Promise<void> {
  const page = await retryingOutages(() => signInRedirect(eclWatch, deadline), deadline);
  if (page?.hostname === "login.microsoftonline.com") return;
  throw new Failure(
    `ECL Watch at ${eclWatch.url.origin} does not send a browser to Microsoft Entra, although the stack has authn_entra. ` +
      "Run `pulumi up --refresh`.",
  );
}
