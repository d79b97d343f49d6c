// What `verify` and `upgrade` ask of a deployed HPCC.
import { TopologyService } from "@hpcc-js/comms";
import { z } from "zod";
import type { EngineRecord } from "../../../components/state/record";
import { connection, type EclWatch, signInPageOf } from "../../clients/eclwatch/client";
import { retryingOutages } from "../../clients/eclwatch/retry";
import { EXIT, Failure } from "../../shared/failure";
import { untilInterrupted } from "../../shared/interrupt";
import { type Report, table, withProgress } from "../../shared/report";
import type { Deployment } from "../../stack/deployment";
import { runEclJob } from "./job";

/** Roxie takes published queries only. */
const JOB_ENGINES = ["hthor", "thor"];

const targets = z.object({ TpLogicalCluster: z.array(z.object({ Name: z.string(), Type: z.string() })) });

async function enginesAt(eclWatch: EclWatch, deadline: AbortSignal): Promise<EngineRecord[]> {
  const { TpLogicalClusters } = await new TopologyService(connection(eclWatch, deadline)).TpLogicalClusterQuery({});
  return targets.parse(TpLogicalClusters).TpLogicalCluster.map(({ Name, Type }) => ({ name: Name, kind: Type }));
}

export async function runChecks(deployment: Deployment, eclWatch: EclWatch, deadline: AbortSignal): Promise<Report> {
  if (deployment.login?.entra === true) await requireEntraSignIn(eclWatch, deadline);
  const engines = (deployment.engines ?? (await enginesAt(eclWatch, deadline)))
    .filter(({ kind }) => JOB_ENGINES.includes(kind))
    .map(({ name }) => name);
  if (engines.length === 0) throw new Failure("The deployment has no hThor and no Thor, so no job can run.");
  const outcomes = await withProgress(`Running a job on ${engines.join(" and ")}`, () =>
    untilInterrupted((signal) => Promise.all(engines.map((engine) => runEclJob(eclWatch, engine, signal))), deadline),
  );
  const jobs = outcomes.map(({ engine, workunit, exitCode, message }) => ({
    engine,
    workunit,
    ok: exitCode === EXIT.success,
    message,
  }));
  return {
    json: { ok: jobs.every((job) => job.ok), url: eclWatch.url.origin, jobs },
    lines: table(jobs.map((job) => [job.ok ? "ok" : "FAILED", job.engine, job.workunit ?? "", job.message])),
    exitCode: [EXIT.faulty, EXIT.unavailable].find((code) => outcomes.some((job) => job.exitCode === code)) ?? 0,
  };
}

/** The sign-in itself takes a person, so this goes only as far as their browser's first step. */
async function requireEntraSignIn(eclWatch: EclWatch, deadline: AbortSignal): Promise<void> {
  const page = await retryingOutages(() => signInPageOf(eclWatch, deadline), deadline);
  if (page?.hostname === "login.microsoftonline.com") return;
  throw new Failure(
    `ECL Watch at ${eclWatch.url.origin} does not send a browser to Microsoft Entra, although the stack has authn_entra. ` +
      "Run `pulumi up --refresh`.",
  );
}
