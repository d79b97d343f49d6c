// Settings that work, but probably not as the user hopes.
import gt from "semver/functions/gt";
import type { Capacity, PlannedPool } from "../capacity";
import { backupWarnings } from "../features/backup/checks";
import { landingZoneWarnings } from "../features/landing-zones/checks";
import { ownCertificateWarnings } from "../features/certificates/own-certificate";
import { EVERYWHERE, isPublic } from "../util/cidr";
import { loginKind } from "../features/logins/plan";
import { maintenanceWarnings } from "../features/maintenance/plan";
import { tlsIssuer, usesInternalLoadBalancer } from "../chart/endpoints";
import { registryWarnings } from "../features/registry/plan";
import type { Settings } from "./features";
import {
  chartFeatures,
  DEFAULT_KUBERNETES,
  KUBERNETES_SUPPORT,
  kubernetesMinor,
  NEWEST_HPCC,
  reloadsCertificates,
  seesFailedJobs,
} from "../chart/versions";
import { successorOf, type VmSize } from "../nodes/vm-sizes";

export function retirementNotice(vm: VmSize): string | undefined {
  const successor = successorOf(vm)?.name ?? "a v5 or v6 size";
  return (
    vm.retiresOn && `${vm.name} retires on ${vm.retiresOn}, and new subscriptions cannot deploy it. Use ${successor}.`
  );
}

/** A pool's spare half is let pass up to this many cores, two small nodes' worth. */
const SPARE_CORES = 8;

function unusedPool({ name, role, vm, minCount, load }: PlannedPool): string | false {
  const remedy =
    role === "thor"
      ? "Lower its minimum, or give its Thor more workers"
      : "Choose fewer or smaller nodes, or a larger Roxie in roxie_clusters";
  return (
    (role === "thor" || role === "roxie") &&
    load < minCount / 2 &&
    (minCount - load) * vm.cores > SPARE_CORES &&
    `The pool ${name} always runs ${minCount * vm.cores} vCPUs, and its engine can use ${Math.ceil((100 * load) / minCount)}% of them. ${remedy}.`
  );
}

export function warningsFor(settings: Settings, capacity: Capacity, hpccVersion: string): string[] {
  const { pools } = capacity;
  const [system] = pools;
  const users = settings.hpcc_user_ip_cidr_list;
  const internal = usesInternalLoadBalancer(settings);
  const warnings = [
    ...pools.map(({ vm }) => retirementNotice(vm)),
    ...pools.map(unusedPool),
    ...landingZoneWarnings(settings),
    ...registryWarnings(settings),
    ...ownCertificateWarnings(settings),
    ...backupWarnings(settings),
    ...maintenanceWarnings(settings),
    system &&
      (system.minCount < 2 || system.vm.cores < 4) &&
      "Microsoft asks for two system nodes of four cores; AKS may refuse fewer, or run poorly on them.",
    !(kubernetesMinor(settings.kubernetes_version) in KUBERNETES_SUPPORT) &&
      `kubernetes_version ${settings.kubernetes_version} is not one that AKS is known to support, and it may refuse it. ${DEFAULT_KUBERNETES} is.`,
    settings.kubernetes_version !== kubernetesMinor(settings.kubernetes_version) &&
      `kubernetes_version ${settings.kubernetes_version} is only the oldest patch that may run: AKS installs newer ones by itself. ${kubernetesMinor(settings.kubernetes_version)} is enough.`,
    gt(hpccVersion, NEWEST_HPCC) && `hpcc_version ${hpccVersion} is newer than ${NEWEST_HPCC}, the newest tested.`,
    /[13579](\.|$)/.test(hpccVersion.replace(/^\d+/, "")) &&
      `hpcc_version ${hpccVersion} may not exist: HPCC's releases have even minor and point numbers.`,
    !seesFailedJobs(hpccVersion, settings.kubernetes_version) &&
      `hpcc_version ${hpccVersion} can take a failed Kubernetes Job for a success, so a job that crashed may show no error. Use 9.14.26 or later.`,
    !reloadsCertificates(hpccVersion) &&
      `hpcc_version ${hpccVersion} does not load a renewed certificate, so ECL Watch's expires after 90 days unless its pod is restarted. Use 9.4.14 or later.`,
    !internal &&
      users.includes(EVERYWHERE) &&
      `ECL Watch is open to the whole internet${settings.authn_disabled ? ", with no login: anyone can run code on the cluster" : ""}.`,
    !internal &&
      !users.includes(EVERYWHERE) &&
      !users.every(isPublic) &&
      "hpcc_user_ip_cidr_list holds private addresses, which a public load balancer never sees.",
    tlsIssuer(settings) !== "selfsigned" &&
      /@example\.(com|net|org)$/i.test(settings.aks_admin_email) &&
      "Certificate authorities refuse an example address as a contact. Set aks_admin_email to a real one.",
    settings.aks_logging_monitoring_enabled &&
      !chartFeatures(hpccVersion).logSearch &&
      "Logs are collected, but ECL Watch can search them only from hpcc_version 9.8.0.",
    settings.credentials_version !== "1" &&
      loginKind(settings) !== "generated" &&
      !settings.aks_logging_monitoring_enabled &&
      "credentials_version has no effect: this stack generates no password.",
    settings.code_signing_public_keys.length > 0 &&
      !settings.enable_code_security &&
      "code_signing_public_keys has no effect: unsigned ECL may do everything until enable_code_security is true.",
    settings.network_policy === "azure" && "network_policy azure retires on 2028-09-30. Use cilium.",
    settings.cluster_subnet_id === undefined &&
      (settings.cluster_private_cluster || settings.cluster_firewall_ip !== undefined) &&
      "A private API or a firewall must be reachable through the new network. Set components to vnet, run pulumi up and peer the network, then deploy the rest; or use cluster_subnet_id.",
  ];
  return [...new Set(warnings.filter((warning) => typeof warning === "string"))];
}
