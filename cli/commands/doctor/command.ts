// `hpcc-aks doctor`
import { EXIT } from "../../shared/failure";
import type { OnlineOptions } from "../../shared/options";
import { type Report, table, withProgress } from "../../shared/report";
import { findProject } from "../../stack/project";
import { checkAddress, checkPower } from "./cluster";
import { checkDnsZone, checkExistingStorage, checkKeyVault, checkSubnet } from "./existing-resources";
import { type Facts, gatherFacts } from "./facts";
import { type Finding, findingsOf } from "./finding";
import { checkLandingZones } from "./landing-zones";
import { checkSettings, checkSignIn, checkStack, checkTools } from "./machine";
import { checkPermissions } from "./permissions";
import { checkQuota } from "./quota";
import { checkKubernetesVersion, checkVmSizes } from "./region";
import { checkProviders } from "./providers";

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
  dns_zone: checkDnsZone,
  subnet: checkSubnet,
  existing_storage: checkExistingStorage,
  landing_zones: checkLandingZones,
  key_vault: checkKeyVault,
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
    const { secrets } = (await facts.assessment().catch(() => undefined)) ?? {};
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
