// Whether the region offers the VM sizes, the Kubernetes version and enough vCPUs to this subscription.
import lt from "semver/functions/lt";
import { z } from "zod";
import { type Quota, SPOT_QUOTA } from "../../../components/capacity/cost";
import { kubernetesMinor } from "../../../components/chart/versions";
import { findVmSize } from "../../../components/nodes/vm-sizes";
import type { PoolRecord } from "../../../components/state/record";
import type { AzureCluster } from "../../clients/azure/cluster";
import { type Sizes, type Sku, type Usage, usagesIn } from "../../clients/azure/compute";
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

/** Every vCPU but a spot node's also counts against this limit for the whole region. */
const REGIONAL_QUOTA = "cores";

function quotasOf(vmSize: string, spot: boolean, sizes: Sizes): string[] {
  const family = sizes.get(vmSize.toLowerCase())?.family ?? findVmSize(vmSize)?.quotaFamily ?? vmSize;
  return spot ? [SPOT_QUOTA] : [family, REGIONAL_QUOTA];
}

function needsOf(pools: readonly PoolRecord[], sizes: Sizes): Quota[] {
  const drawsOn = (pool: PoolRecord): string[] => quotasOf(pool.vm_size, pool.spot, sizes);
  return [...new Set(pools.flatMap(drawsOn))].map((family) => {
    const total = (figure: keyof PoolRecord["vcpus"]): number =>
      pools.reduce((sum, pool) => sum + (drawsOn(pool).includes(family) ? pool.vcpus[figure] : 0), 0);
    return { family, idle: total("idle"), peak: total("peak"), withSurge: total("with_surge") };
  });
}

/** The vCPUs of one quota that the stack's own nodes hold now. A stopped pool holds none. */
function heldBy(cluster: AzureCluster | undefined, quota: string, sizes: Sizes): number {
  const pools = cluster?.power === "Running" ? (cluster.details.agentPoolProfiles ?? []) : [];
  return pools.reduce((sum, { vmSize = "", count = 0, scaleSetPriority, powerState }) => {
    const drawsOn = quotasOf(vmSize, scaleSetPriority === "Spot", sizes);
    const stated = sizes.get(vmSize.toLowerCase())?.capabilities.find(({ name }) => name === "vCPUs")?.value;
    const cores = Number(stated ?? findVmSize(vmSize)?.cores ?? 0);
    const counts = powerState?.code !== "Stopped" && drawsOn.some((name) => sameName(name, quota));
    return sum + (counts ? count * cores : 0);
  }, 0);
}

function sameName(a: string | undefined, b: string): boolean {
  return a?.toLowerCase() === b.toLowerCase();
}

function compare({ family, idle, peak, withSurge }: Quota, usage: Usage, held: number, region: string): Finding {
  const usedByOthers = Math.max(0, usage.currentValue - held);
  const available = Math.max(0, usage.limit - usedByOthers);
  const figures =
    `${usage.name.localizedValue ?? family} (${family}) in ${region}: ${available} of ${usage.limit} are available to this stack, ` +
    `which needs ${idle} idle, ${peak} at its peak and ${withSurge} in an upgrade.`;
  if (available >= withSurge) return ok(figures);
  const remedy = `Ask for a limit of ${usedByOthers + withSurge} under Quotas in the Azure portal, or choose smaller or fewer nodes.`;
  if (available >= peak) return warning(`${figures} An upgrade at full size would fail. ${remedy}`);
  const outcome =
    available < idle ? "The deployment would fail halfway." : "Jobs would wait for nodes that never come.";
  return failed(`${figures} ${outcome} ${remedy}`);
}

export async function checkQuota(facts: Facts): Promise<readonly Finding[]> {
  const pools = await facts.pools();
  const region = await facts.wanted("region");
  const [usages, cluster, sizes] = await Promise.all([
    usagesIn(await facts.session(), region),
    facts.cluster(),
    // The built-in table will do if Azure's list of sizes fails, which its own check reports.
    facts.sizes().catch((): Sizes => new Map()),
  ]);
  if (usages.length === 0) return [failed(`Azure lists no quotas in ${region}. Is Microsoft.Compute registered?`)];
  const clusterHere = sameName(cluster?.details.location, region) ? cluster : undefined;
  return needsOf(pools, sizes).map((need) => {
    const usage = usages.find(({ name }) => sameName(name.value, need.family));
    return usage === undefined
      ? warning(`Azure lists no quota for ${need.family} in ${region}, where the plan needs ${need.withSurge} vCPUs.`)
      : compare(need, usage, heldBy(clusterHere, need.family, sizes), region);
  });
}
