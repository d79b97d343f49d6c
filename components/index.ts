// The package's public interface.
export { deploy, planDeployment } from "./edge/deploy";
export type { DeploymentOutputs } from "./edge/outputs";
export { SettingsError } from "./model/faults";
export type { Plan } from "./model/plan";
export type { NodePool } from "./model/pools";
export type { Settings, SettingsInput } from "./model/settings/schema";

export { Vnet, type VnetArgs } from "./vnet";
export { ExternalStorage, type ExternalStorageArgs } from "./storage";
export { AksCluster } from "./aks";
export type { AksClusterArgs } from "./aks/args";
export { HpccRelease } from "./hpcc";
export type { HpccReleaseArgs } from "./hpcc/args";

export type { ClusterAccess } from "./shared/cluster-access";
export type { Principal } from "./shared/grant";
export type { Volume } from "./shared/volume";
