// Each component's arguments, from the plan and from the components before it.
import * as pulumi from "@pulumi/pulumi";
import type { AksCluster } from "../aks";
import type { AksClusterArgs } from "../aks/args";
import type { HpccReleaseArgs } from "../hpcc/args";
import type { HpccBackupArgs } from "../features/backup/args";
import type { BackupRepositoryArgs } from "../features/backup/repository";
import type { LandingZonesArgs } from "../features/landing-zones/component";
import { apiAllowList } from "../features/access/allow-lists";
import { backupOf } from "../features/backup/plan";
import { daliDrainMinutes } from "../chart/drain";
import { internalAddress, nodeSubnetOf, tlsIssuer, usesInternalLoadBalancer } from "../chart/endpoints";
import { chartOptions, plannedValues } from "../plan/values";
import { isNew } from "../features/landing-zones/plan";
import { ldapOf } from "../features/ldap/directory";
import { maintenanceOf } from "../features/maintenance/plan";
import { registryLogin } from "../features/registry/plan";
import { ownerTags } from "../settings/tags";
import type { Settings } from "../plan/features";
import { backupSizeOf } from "../capacity/topology";
import { chartFeatures } from "../chart/versions";
import type { Volume, DnsZone, RegistryCredentials } from "../shared/contracts";
import type { SiteArgs } from "../shared/azure/resource-group";
import { whenKnown } from "../shared/inputs";
import type { Wording } from "../shared/wording";
import type { ExternalStorageArgs } from "../storage";
import type { Vnet, VnetArgs } from "../vnet";
import type { LateSettings } from "./given-settings";
import { plannedHpcc } from "./lookups/versions";
import type { ResolvedPlan } from "./resolve";

/** The settings behind the arguments that the components' errors name. */
export const IN_SETTINGS: Wording = {
  systemVmSize: "system_node_pool_vm_size",
  systemMaxPods: "system_node_pool_max_pods",
  systemZones: "availability_zones",
  subnetId: "cluster_subnet_id",
  kubernetesVersion: "kubernetes_version",
  replication: "storage_replication",
  rebuild: "run `pulumi up` with components set to vnet,storage, then again with that setting removed",
};

function site(settings: Settings): SiteArgs {
  return { location: settings.aks_azure_region, namePrefix: settings.name_prefix, tags: ownerTags(settings) };
}

function dnsZone({
  aks_dns_zone_name: name,
  aks_dns_zone_resource_group_name: resourceGroupName,
}: LateSettings): DnsZone | undefined {
  return name === undefined || resourceGroupName === undefined ? undefined : { name, resourceGroupName };
}

function loginAt({ settings, late }: ResolvedPlan, path: string): RegistryCredentials | undefined {
  const login = registryLogin(settings, path);
  return login && { ...login, password: late.hpcc_image_password ?? login.password };
}

export function vnetArgs({ settings, late, subnet }: ResolvedPlan): VnetArgs {
  const subnetId = late.cluster_subnet_id;
  // Routed egress needs a route table, so a subnet that a preview does not know will have one.
  const isRouted = settings.cluster_outbound_type === "userDefinedRouting";
  const routeTableId = subnet || !isRouted ? subnet?.routeTableId : subnetId;
  return {
    ...site(settings),
    cidr: settings.vnet_cidr,
    natGateway: settings.cluster_outbound_type === "natGateway",
    firewallAddress: late.cluster_firewall_ip,
    existing: subnetId === undefined ? undefined : { subnetId, routeTableId },
  };
}

export function storageArgs({ settings, accounts }: ResolvedPlan, vnet: Vnet): ExternalStorageArgs {
  const isNodeSubnet = (id: string): boolean => id.toLowerCase() === settings.cluster_subnet_id?.toLowerCase();
  return {
    ...site(settings),
    subnetId: vnet.nodeSubnetId,
    allowedSubnetIds: settings.infrastructure_pipeline_subnet_ids.filter((id) => !isNodeSubnet(id)),
    allowedRanges: settings.infrastructure_pipeline_allowed_ip_ranges,
    persistent: settings.external_storage_desired,
    premium: settings.enable_premium_storage,
    replication: settings.storage_replication,
    dataAccounts: settings.storage_data_accounts,
    existing: accounts,
  };
}

export function zoneArgs({ settings, topology, people, zones }: ResolvedPlan, vnet: Vnet): LandingZonesArgs {
  return {
    ...site(settings),
    subnetId: vnet.nodeSubnetId,
    allowedRanges: settings.landing_zone_ip_cidr_list,
    persistent: settings.external_storage_desired,
    replication: settings.storage_replication,
    shares: topology.zones.filter(isNew),
    users: people.copiers,
    existing: zones,
  };
}

export function repositoryArgs({ settings, late }: ResolvedPlan, vnet: Vnet): BackupRepositoryArgs {
  return {
    ...site(settings),
    subnetId: vnet.nodeSubnetId,
    replication: backupOf(settings)?.replication,
    keyVaultId: late.key_vault_id,
  };
}

export function backupArgs(plan: ResolvedPlan, vnet: Vnet): Omit<HpccBackupArgs, "cluster" | "volumes"> {
  const { settings, capacity } = plan;
  const { restore_from: accountId, restic_image: reference } = settings;
  const password = plan.late.restore_password;
  return {
    ...site(settings),
    hpccVersion: plannedHpcc(plan).version,
    hpccNamespace: settings.hpcc_namespace,
    schedule: backupOf(settings),
    restoreFrom:
      accountId === undefined || password === undefined
        ? undefined
        : { accountId, password, subnetId: vnet.nodeSubnetId },
    image: { reference, credentials: loginAt(plan, reference) },
    size: backupSizeOf(settings),
    pools: capacity.pools,
  };
}

export function clusterArgs(plan: ResolvedPlan, vnet: Vnet): AksClusterArgs {
  const { settings, late, capacity, chart, deployer, people } = plan;
  const { aks_schedule: schedule, cert_manager_registry: path, cluster_api_host_name: hostName } = settings;
  const { zerossl_eab_key_id: keyId, zerossl_eab_hmac_key: hmacKey } = late;
  // With a certificate of the user's own, cert-manager needs no rights on the zone.
  const zone = settings.tls_certificate === undefined ? dnsZone(late) : undefined;
  // Nodes call the API from the NAT gateway's address. AKS adds its own load balancer's by itself.
  const allowedRanges = [
    ...apiAllowList(settings, deployer.address),
    ...(vnet.egressAddress ? [pulumi.interpolate`${vnet.egressAddress}/32`] : []),
  ];
  const logReader = chartFeatures(chart.version).logSearch
    ? { credentialsVersion: settings.credentials_version }
    : undefined;
  return {
    ...site(settings),
    network: {
      subnetId: vnet.nodeSubnetId,
      // The user's own route table may be another team's, so the cluster gets rights on it only for routed egress.
      routeTableId:
        settings.cluster_subnet_id === undefined || settings.cluster_outbound_type === "userDefinedRouting"
          ? vnet.routeTableId
          : undefined,
      serviceCidr: settings.service_cidr,
      podCidr: settings.pod_cidr,
      dnsServiceIp: settings.cluster_dns_service_ip,
      policy: settings.network_policy,
      outbound: settings.cluster_outbound_type,
    },
    api: settings.cluster_private_cluster
      ? { private: true, hostName, dnsZoneId: late.cluster_private_dns_zone_id }
      : { hostName, allowedRanges },
    pools: capacity.pools,
    daliDrainMinutes: daliDrainMinutes(plannedValues(settings, capacity, chart).merged),
    deployer: people.deployer,
    admins: people.admins,
    users: people.users,
    viewers: people.viewers,
    kubeloginMode: settings.kubelogin_mode,
    kubernetesVersion: settings.kubernetes_version,
    tier: settings.cluster_sku_tier,
    sshKey: late.cluster_ssh_key,
    acme: zone && {
      zone,
      email: settings.aks_admin_email,
      issuer: tlsIssuer(settings),
      zeroSsl: keyId === undefined || hmacKey === undefined ? undefined : { keyId, hmacKey },
    },
    certManagerChart: settings.cert_manager_chart,
    certManagerRegistry: path === undefined ? undefined : { path, credentials: loginAt(plan, path) },
    containerRegistryId: late.container_registry_id,
    schedule: schedule && {
      days: schedule.days,
      start: schedule.start,
      stop: schedule.stop,
      timeZone: schedule.time_zone,
    },
    maintenanceWindow: maintenanceOf(settings),
    monitoring: settings.aks_logging_monitoring_enabled ? { namespace: settings.hpcc_namespace, logReader } : undefined,
    diskStorageClasses: settings.enable_disk_storage_classes,
    dnsForwarding: settings.coredns_forward_zones,
  };
}

function loginArgs(
  { settings, late, login, htpasswd, queryHtpasswd, people }: ResolvedPlan,
  { oidcIssuer }: AksCluster,
): Pick<HpccReleaseArgs, "login" | "entra" | "queryHtpasswd"> {
  const { admin_username: username, credentials_version: credentialsVersion, authn_entra: entra } = settings;
  const ldap = ldapOf(settings);
  if (login.kind === "none" || ldap) return { login: ldap ? { ldap } : "none" };
  return {
    login: htpasswd === undefined ? { username, credentialsVersion, keyVaultId: late.key_vault_id } : { htpasswd },
    queryHtpasswd,
    entra: entra && {
      groups: people.entraGroups.map(({ objectId }) => objectId),
      clientId: entra.client_id,
      image: entra.image,
      oidcIssuer,
      // Whoever else may deploy must be able to change the application. Entra takes no group as an owner.
      owners: [
        ...new Set(
          [people.deployer, ...people.admins].filter(({ type }) => type !== "Group").map(({ objectId }) => objectId),
        ),
      ],
    },
  };
}

export function releaseArgs(plan: ResolvedPlan, volumes: readonly Volume[], aks: AksCluster): HpccReleaseArgs {
  const { settings, late, capacity, chart, deployer, subnet } = plan;
  const {
    hpcc_image: image,
    hpcc_image_username: username,
    credentials_version: credentialsVersion,
    ecl_git_username: gitUser,
  } = settings;
  const { hpcc_image_password: password, ecl_git_token: token } = late;
  const { tls_certificate: chain, tls_private_key: privateKey } = settings;
  return {
    ...chartOptions(settings, capacity.sizes, deployer.address),
    cluster: aks.access,
    waitFor: aks.prerequisites,
    ...loginArgs(plan, aks),
    storage: { volumes },
    dataGb: settings.storage_data_gb,
    landingZoneGb: settings.storage_lz_gb,
    tlsIssuer: aks.tlsIssuer,
    certificate: chain === undefined || privateKey === undefined ? undefined : { chain, privateKey },
    internalTls: settings.enable_internal_tls,
    dnsZone: dnsZone(late),
    recordName: settings.a_record_name,
    internalAddress: usesInternalLoadBalancer(settings)
      ? whenKnown(late.cluster_subnet_id, () =>
          internalAddress(settings, subnet?.cidr ?? nodeSubnetOf(settings.vnet_cidr)),
        )
      : undefined,
    namespace: settings.hpcc_namespace,
    chart,
    image: image && {
      ...image,
      credentials: username === undefined || password === undefined ? undefined : { username, password },
    },
    eclSecrets: settings.ecl_secrets,
    git: gitUser === undefined || token === undefined ? undefined : { username: gitUser, token },
    logSearch: aks.logReader && { ...aks.logReader, credentialsVersion },
    secretValues: plan.secrets.keys.includes("helm_values"),
    tags: ownerTags(settings),
  };
}
