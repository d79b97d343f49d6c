// `hpcc-aks doctor`
import { AZURE_CHECKS } from "../../../components/plan/features";
import { EXIT } from "../../shared/failure";
import type { OnlineOptions } from "../../shared/options";
import { type Report, table, withProgress } from "../../shared/report";
import { runTool } from "../../shared/tools";
import { caveatsOf } from "../../stack/config";
import { findProject } from "../../stack/project";
import { checkAddress, checkPower } from "./cluster";
import { type Facts, gatherFacts } from "./facts";
import { type Finding, findingOf, findingsOf, ok, orOk, Skip, warning } from "./finding";
import { checkKubernetesVersion, checkQuota, checkVmSizes } from "./region";
import { checkPermissions, checkProviders } from "./subscription";

const VERSION_ARGUMENTS = {
  pulumi: ["version"],
  node: ["--version"],
  az: ["version"],
  kubelogin: ["--version"],
};

export async function checkTools(facts: Facts): Promise<readonly Finding[]> {
  const hasCluster = (await facts.wanted("components").catch(() => undefined))?.includes("aks") ?? true;
  const tools = Object.entries(VERSION_ARGUMENTS).filter(([tool]) => hasCluster || tool !== "kubelogin");
  const problems = tools.map(([tool, args]) =>
    findingsOf(() => runTool(tool, args, { env: { PULUMI_SKIP_UPDATE_CHECK: "true" } }).then(() => [])),
  );
  return orOk((await Promise.all(problems)).flat(), `Found ${tools.map(([tool]) => tool).join(", ")}.`);
}

export async function checkStack(facts: Facts): Promise<readonly Finding[]> {
  return [ok(`Pulumi can read the stack ${(await facts.stack()).name}.`)];
}

export async function checkSettings(facts: Facts): Promise<readonly Finding[]> {
  const { diagnostics, config } = await facts.draft();
  const secret = config.inCode ? config.encrypted.join(", ") : "";
  const unseen = [...(secret === "" ? [] : [`Secret, so not checked: ${secret}.`]), ...caveatsOf(config)];
  const problems = [...diagnostics.filter(({ level }) => level !== "info").map(findingOf), ...unseen.map(warning)];
  return orOk(problems, `The ${config.inCode ? "program's " : ""}settings have no fault.`);
}

export async function checkSignIn(facts: Facts): Promise<readonly Finding[]> {
  const { who, subscription } = await facts.signedIn();
  const client = process.env.ARM_CLIENT_ID ?? "";
  const otherIdentity = warning(
    `ARM_CLIENT_ID makes Pulumi sign in as ${client}, but these checks ran as ${who}. Run \`az login\` as that application to check it.`,
  );
  return [
    ok(`Signed in as ${who}, to the subscription ${subscription}.`),
    ...(client === "" || client.toLowerCase() === who.toLowerCase() ? [] : [otherIdentity]),
  ];
}

function sharedWithProgram(check: (typeof AZURE_CHECKS)[number][1]): (facts: Facts) => Promise<Finding[]> {
  return async (facts) => {
    const found = await facts.fromSettings(async (settings) => check(settings, await facts.surroundings()));
    if (found.length === 0) throw new Skip("It does not apply to this stack.");
    return found.map(findingOf);
  };
}

const CHECKS: Readonly<Record<string, (facts: Facts) => Promise<readonly Finding[]>>> = {
  tools: checkTools,
  stack: checkStack,
  settings: checkSettings,
  sign_in: checkSignIn,
  permissions: checkPermissions,
  providers: checkProviders,
  quota: checkQuota,
  vm_sizes: checkVmSizes,
  kubernetes_version: checkKubernetesVersion,
  ...Object.fromEntries(AZURE_CHECKS.map(([name, check]) => [name, sharedWithProgram(check)])),
  power_state: checkPower,
  address: checkAddress,
};

function verdict(failures: number): string {
  if (failures === 0) return "No check failed.";
  return `${failures === 1 ? "1 check failed. Fix it" : `${failures} checks failed. Fix them`} before \`pulumi up\`.`;
}

export async function doctor(options: OnlineOptions): Promise<Report> {
  const facts = gatherFacts(findProject(options.cwd), options);
  const results = Object.entries(CHECKS).map(async ([check, run]) => {
    const findings = await findingsOf(() => run(facts));
    const { secrets } = (await facts.draft().catch(() => undefined)) ?? {};
    return findings.map((finding) => ({
      check,
      ...finding,
      message: secrets?.conceal(finding.message) ?? finding.message,
    }));
  });
  const checks = (await withProgress("Checking", () => Promise.all(results))).flat();
  const failures = new Set(checks.filter(({ status }) => status === "failed").map(({ check }) => check)).size;
  const rows = checks.map(({ check, status, message }) => [
    status === "failed" ? "FAILED" : status,
    check,
    message.replace(/\s*\n\s*/g, " "),
  ]);
  return {
    json: { ok: failures === 0, checks },
    lines: [...table(rows), "", verdict(failures)],
    exitCode: failures === 0 ? EXIT.success : EXIT.faulty,
  };
}
