// The package's public interface.

export { deploy } from "./deploy";
export { type Components, type Deployment, type DeploymentOutputs, planDeployment } from "./deployment";
export type { Deployer } from "./program/people";
export type { DeployOptions } from "./program/providers";
export type { DeploySettings } from "./program/given-settings";
export type { DeploymentRecord } from "./state/record";
export { type Diagnostic, type Fault, SettingsError } from "./util/diagnostics";

export type { Plan } from "./plan";
export type { SettingName, Settings, SettingsInput } from "./plan/features";
export type { Capacity, NamedThor, PlannedPool, PlannedThor, Roxie, Sizes, ThorSize } from "./nodes/capacity";
export type { Thor, Topology } from "./capacity/topology";
export type { AskedSize, ServiceSizes, Size } from "./nodes/pod-sizes";
export type { NodePool, PoolRole } from "./nodes/pools";
export type { VmSize } from "./nodes/vm-sizes";

export { Vnet, type VnetArgs } from "./vnet";

export { ExternalStorage, type ExternalStorageArgs } from "./storage";
export type { AccountOptions } from "./storage/accounts";
export type { ExistingAccounts } from "./storage/existing-accounts";
export type { FirewallOptions } from "./storage/closed-account";
export { type AccountRole, type Device, devices as planeDevices, type Plane } from "./chart/planes";

export { AksCluster } from "./aks";
export type { AksClusterArgs, ClusterNetwork, PrivateApi, PublicApi } from "./aks/args";

export { HpccRelease } from "./hpcc";
export type { HpccReleaseArgs } from "./hpcc/args";
export type { Login } from "./hpcc/values/login";
export type { ChartOptions } from "./hpcc/values/spec";
export type { Values } from "./chart/reading";
export type { Chart } from "./chart/source";

export type { BackupSchedule, HpccBackupArgs, Repository } from "./features/backup/args";
export { HpccBackup } from "./features/backup/jobs";
export { BackupRepository, type BackupRepositoryArgs } from "./features/backup/repository";
export type { AcmeOptions } from "./features/certificates/cert-manager";
export type { TlsIssuer } from "./features/certificates/settings";
export type { EntraApplication, EntraSignIn } from "./features/entra/application";
export { LandingZones, type LandingZonesArgs, type MountedZone } from "./features/landing-zones/component";
export type { ExistingZone, NewZone } from "./features/landing-zones/plan";
export type { Ldap, LdapDirectory, LdapServerType } from "./features/ldap/directory";
export type { GeneratedLogin } from "./features/logins/settings";
export type { MaintenanceWindow } from "./features/maintenance/settings";
export type { MonitoringOptions } from "./features/monitoring/telemetry";
export type { ImageRegistry } from "./features/registry/pull-rights";
export type { HpccImage } from "./features/registry/settings";
export type { Day } from "./features/schedule/week";
export type { Schedule } from "./features/schedule/workflows";

export type { TimeOfDay } from "./settings/time-kinds";
export type { SubnetUse } from "./shared/azure/admit-subnet";
export type { SiteArgs } from "./shared/azure/resource-group";
export type {
  ClusterAccess,
  DnsZone,
  LogReader,
  Principal,
  PrincipalType,
  RegistryCredentials,
  Tags,
  Volume,
} from "./shared/contracts";
export type { InputList, Inputs } from "./shared/inputs";
