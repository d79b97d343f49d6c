// Compares the versions that the settings ask for with those that are deployed.
import { getManagedCluster } from "@pulumi/azure-native/containerservice/getManagedCluster";
import type { Deployed } from "../../state/deployed";
import type { Fault } from "../../util/diagnostics";
import { plannedValues } from "../../plan/values";
import { ALLOW_DOWNGRADE, guardDowngrade, type HpccVersion, hpccVersionIn } from "../../chart/hpcc-version";
import { kubernetesStepRefusal } from "../../aks/kubernetes-step";
import type { Plan } from "../../plan";
import type { Settings } from "../../plan/features";
import { ifFound } from "../../shared/azure/read-back";
import { viaAzure } from "../options";

export function plannedHpcc({ settings, capacity, chart }: Plan): HpccVersion {
  return hpccVersionIn(plannedValues(settings, capacity, chart).merged, chart.version);
}

export async function guardVersions(plan: Plan, deployed: Deployed): Promise<{ faults: Fault[]; warnings: string[] }> {
  const last = plan.settings.components.includes("hpcc") ? deployed.hpccVersion : undefined;
  const { faults, warnings } = guardDowngrade(plannedHpcc(plan), last, process.env[ALLOW_DOWNGRADE] === "true");
  return { faults: [...faults, ...(await kubernetesFaults(plan.settings, deployed))], warnings };
}

/** Azure is asked, since the state knows nothing of an upgrade that AKS or a person made. */
async function kubernetesFaults(settings: Settings, { cluster }: Deployed): Promise<Fault[]> {
  const { home, name } = cluster ?? {};
  if (home === undefined || name === undefined || !settings.components.includes("aks")) return [];
  // In another resource group it is a new cluster, which may start at any version.
  if (home.region !== settings.aks_azure_region || home.prefix !== settings.name_prefix) return [];
  const { resourceGroup } = home;
  const live = await ifFound(getManagedCluster({ resourceGroupName: resourceGroup, resourceName: name }, viaAzure()));
  const value = settings.kubernetes_version;
  const message = live && kubernetesStepRefusal(value, { running: live.currentKubernetesVersion, resourceGroup, name });
  return message === undefined ? [] : [{ key: "kubernetes_version", value, message }];
}
