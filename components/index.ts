// The package's public interface.
export { deploy, type Deployment, planDeployment } from "./deploy";
export type { Components } from "./program/deployment-output";
export type { Deployer } from "./program/lookups/deployer";
export type { DeployOptions } from "./program/options";
export type { DeploymentOutputs } from "./program/outputs";
export type { DeploySettings } from "./program/settings-types";
export type { DeploymentRecord } from "./state/record";
export { type Fault, SettingsError } from "./util/diagnostics";
export type { Plan } from "./plan";
export type { SettingName, Settings, SettingsInput } from "./plan/features";
export type { NamedThor, Roxie, ThorSize } from "./nodes/engines";
export type { Thor, Topology } from "./capacity/topology";
export type { Capacity, PlannedPool, PlannedThor, Sizes } from "./capacity";
export type { AskedSize, ServiceSizes, Size } from "./nodes/pod-sizes";
export type { NodePool, PoolRole } from "./nodes/pools";
export type { VmSize } from "./nodes/vm-sizes";

export { Vnet, type VnetArgs } from "./vnet";

export { ExternalStorage, type ExternalStorageArgs } from "./storage";
export type { AccountOptions } from "./storage/accounts";
export type { ExistingAccounts } from "./storage/existing";
export type { FirewallOptions } from "./storage/firewall";
export { LandingZones, type LandingZonesArgs } from "./features/landing-zones/component";
export type { MountedZone } from "./features/landing-zones/existing";
export type { ExistingZone, NewZone } from "./features/landing-zones/plan";
export { BackupRepository, type BackupRepositoryArgs } from "./features/backup/repository";
export { type AccountRole, type Device, devices as planeDevices, type Plane } from "./chart/planes";

export { AksCluster } from "./aks";
export type {
  AcmeOptions,
  AksClusterArgs,
  ClusterNetwork,
  ImageRegistry,
  MonitoringOptions,
  PrivateApi,
  PublicApi,
  Schedule,
} from "./aks/args";
export type { MaintenanceWindow } from "./features/maintenance/plan";
export type { TlsIssuer } from "./features/certificates/settings";
export type { TimeOfDay } from "./settings/time-kinds";
export type { Day } from "./features/schedule/week";

export { HpccRelease } from "./hpcc";
export type { EntraApplication } from "./features/entra/application";
export type { Ldap, LdapDirectory, LdapServerType } from "./features/ldap/directory";
export type { Login } from "./features/logins/plan";
export type { EntraSignIn, GeneratedLogin, HpccReleaseArgs } from "./hpcc/args";
export type { ChartOptions } from "./hpcc/values/spec";
export type { Values } from "./chart/reading";
export type { Chart } from "./chart/source";
export type { HpccImage } from "./hpcc/settings";
export { HpccBackup } from "./features/backup/jobs";
export type { BackupSchedule, HpccBackupArgs, Repository } from "./features/backup/args";

export type { SiteArgs, Tags } from "./shared/azure/resource-group";
export type {
  ClusterAccess,
  DnsZone,
  LogReader,
  Principal,
  PrincipalType,
  RegistryCredentials,
  Volume,
} from "./shared/contracts";
export type { InputList, Inputs } from "./shared/inputs";
