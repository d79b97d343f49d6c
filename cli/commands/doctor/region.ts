// Whether the region offers the VM sizes and the Kubernetes version to this subscription.
import lt from "semver/functions/lt";
import { z } from "zod";
import { kubernetesMinor } from "../../../components/chart/versions";
import type { PoolRecord } from "../../../components/state/record";
import type { Sku } from "../../clients/azure/compute";
import { providerPath } from "../../clients/azure/session";
import type { Facts } from "./facts";
import { failed, type Finding, ok, orOk, Skip, warning } from "./finding";

function whyUnavailable({ zones }: PoolRecord, sku: Sku | undefined): string | undefined {
  if (sku === undefined) return "is not offered";
  const { restrictions, locationInfo } = sku;
  const barred = restrictions.find(({ type }) => type === "Location");
  if (barred !== undefined) return `is closed to this subscription (${barred.reasonCode ?? "no reason given"})`;
  const offered = locationInfo.flatMap((location) => location.zones);
  const closed = restrictions.flatMap(({ restrictionInfo }) => restrictionInfo?.zones ?? []);
  const missing = zones.filter((zone) => !offered.includes(zone) || closed.includes(zone));
  return missing.length === 0 ? undefined : `is not available in zone ${missing.join(" or ")}`;
}

export async function checkVmSizes(facts: Facts): Promise<readonly Finding[]> {
  const pools = await facts.pools();
  const region = await facts.wanted("region");
  const sizes = await facts.sizes();
  const problems = pools.flatMap((pool) => {
    const why = whyUnavailable(pool, sizes.get(pool.vm_size.toLowerCase()));
    const remedy = `\`az vm list-skus --location ${region} --output table\` lists the choices.`;
    return why === undefined ? [] : [failed(`In ${region}, ${pool.vm_size} (pool ${pool.name}) ${why}. ${remedy}`)];
  });
  return orOk(problems, `${region} offers ${[...new Set(pools.map((pool) => pool.vm_size))].join(", ")}.`);
}

const kubernetesVersion = z.object({
  version: z.string().optional(),
  capabilities: z.object({ supportPlan: z.array(z.string()).optional() }).optional(),
  patchVersions: z.record(z.string(), z.unknown()).default({}),
});
/** Unlike Azure's other lists, it has `values` and no pages. */
const kubernetesVersions = z.object({ values: z.array(kubernetesVersion).default([]) });

export async function checkKubernetesVersion(facts: Facts): Promise<readonly Finding[]> {
  if (!(await facts.wanted("components")).includes("aks")) throw new Skip("components leaves out aks.");
  const wanted = await facts.fromSettings((settings) => settings.kubernetes_version);
  const region = await facts.wanted("region");
  const running = (await facts.cluster())?.details.currentKubernetesVersion;
  // The check cluster_edits says whether Azure can take a live cluster to another minor version.
  if (running !== undefined) {
    if ([running, kubernetesMinor(running)].includes(wanted)) return [ok(`The cluster runs ${running}.`)];
    if (kubernetesMinor(wanted) === kubernetesMinor(running) && lt(wanted, running)) {
      const outcome = `AKS installs patches by itself and never goes back, so it stays there. Set it to ${kubernetesMinor(running)}.`;
      return [warning(`kubernetes_version is ${wanted}, and the cluster runs ${running}. ${outcome}`)];
    }
  }
  const session = await facts.session();
  const path = providerPath(session, `Microsoft.ContainerService/locations/${region}/kubernetesVersions`);
  const { values } = await session.azure.get(path, "aks", kubernetesVersions);
  // Versions under long-term support alone need the Premium tier, which no setting chooses.
  const supported = values.filter(
    ({ capabilities }) => capabilities?.supportPlan?.includes("KubernetesOfficial") ?? true,
  );
  if (supported.some(({ version, patchVersions }) => version === wanted || wanted in patchVersions)) {
    return [ok(`${region} offers Kubernetes ${wanted}.`)];
  }
  const choices = supported.map(({ version }) => version).sort();
  return [
    failed(`${region} does not offer Kubernetes ${wanted}. Set kubernetes_version to one of ${choices.join(", ")}.`),
  ];
}
