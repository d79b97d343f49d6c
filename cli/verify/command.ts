// `hpcc-aks verify`
import { text } from "node:stream/consumers";
import { describeFault } from "../../components/model/faults";
import { readSettings } from "../../components/model/settings/read";
import { EXIT, Failure } from "../failure";
import { deadlineOf, type OnlineOptions } from "../options";
import { type Report, table, withProgress } from "../report";
import { openStack, type Outputs, readConfig, readOutputs, requireOutput } from "../stack/pulumi";
import { type Login, workunitsAt } from "./eclwatch";
import { runJob } from "./job";
import { agentFor } from "./trust";

export interface VerifyOptions extends OnlineOptions {
  readonly username?: string;
  readonly passwordStdin?: boolean;
  readonly caFile?: string;
}

const SETTINGS_USED = ["admin_username", "enable_thor", "a_record_name"];

async function loginFor(options: VerifyOptions, outputs: Outputs, admin: string): Promise<Login | undefined> {
  const username = options.username ?? outputs.admin_username ?? admin;
  const given =
    options.passwordStdin === true ? (await text(process.stdin)).replace(/\r?\n$/, "") : process.env.HPCC_AKS_PASSWORD;
  const password = [given, username === outputs.admin_username ? outputs.admin_password : undefined].find(Boolean);
  return password === undefined ? undefined : { username, password };
}

export async function verify(options: VerifyOptions): Promise<Report> {
  const stack = await openStack(options);
  const [outputs, config] = await Promise.all([
    readOutputs(stack, { decrypt: true }),
    readConfig(stack, { decrypt: true }),
  ]);
  const url = new URL(requireOutput(stack, outputs, "eclwatch_url"));
  const { settings, faults } = readSettings(config.values);
  const fault = faults.find(({ key }) => SETTINGS_USED.includes(key));
  if (fault !== undefined) throw new Failure(describeFault({ ...fault, value: undefined }));

  const login = await loginFor(options, outputs, settings.admin_username);
  const deadline = deadlineOf(options);
  const eclWatch = await withProgress(`Logging in to ${url.origin}`, async () => {
    const agent = await agentFor({
      url,
      outputs,
      recordName: settings.a_record_name,
      caFile: options.caFile,
      deadline,
    });
    await workunitsAt({ url, agent, login }, deadline).Ping();
    return { url, agent, login };
  });
  const engines = settings.enable_thor ? ["hthor", "thor"] : ["hthor"];
  const jobs = await withProgress(`Running a job on ${engines.join(" and ")}`, () =>
    Promise.all(engines.map((engine) => runJob(eclWatch, engine, deadline))),
  );
  const ok = jobs.every((job) => job.ok);
  return {
    json: { ok, url: url.origin, jobs },
    lines: table(jobs.map((job) => [job.ok ? "ok" : "FAILED", job.engine, job.workunit ?? "", job.message])),
    exitCode: ok ? EXIT.success : EXIT.faulty,
  };
}
