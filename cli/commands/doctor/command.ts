// `hpcc-aks doctor`
import { AZURE_CHECKS } from "../../../components/plan/features";
import { EXIT } from "../../shared/failure";
import type { OnlineOptions } from "../../shared/options";
import { type Report, table, withProgress } from "../../shared/report";
import { findProject } from "../../stack/project";
import { checkAddress, checkPower } from "./cluster";
import { type Facts, gatherFacts } from "./facts";
import { type Finding, findingOf, findingsOf, Skip } from "./finding";
import { checkSettings, checkSignIn, checkStack, checkTools } from "./machine";
import { checkPermissions } from "./permissions";
import { checkProviders } from "./providers";
import { checkQuota } from "./quota";
import { checkKubernetesVersion, checkVmSizes } from "./region";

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
