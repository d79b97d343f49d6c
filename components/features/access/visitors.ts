// Addresses that `hpcc-aks allow-me`, or an edit by hand, has put on an allow-list. They last until the next update.
import { z } from "zod";
import type { Holding } from "../../guard/holding";
import type { AzureReader } from "../../preflight/reader";
import { ApiError, type Call, labelSelector, listItems } from "../../scripts/objects";
import type { Update } from "../../shared/feature";
import { deployedRelease } from "../../state/deployed-release";
import type { StackState } from "../../state/stack-state";
import { NOBODY } from "../../util/cidr";
import { leavesOf, textsAmong } from "../../util/values";
import { recordedAddress, uncovered } from "./people-holdings";
import { type AccessSettings, apiAllowList } from "./settings";

const CAUSE = "that `hpcc-aks allow-me`, like an edit by hand, lasts only until the next update";

export const apiServer = z.object({ apiServerAccessProfile: z.object({ authorizedIPRanges: z.array(z.string()) }) });

/** What the API admits in Azure, and did not in the last update. */
export async function apiVisitors(
  clusterId: string | undefined,
  state: StackState,
  azure: AzureReader,
): Promise<string[]> {
  const [deployed] = state.find("AksCluster/ManagedCluster", "aks-cluster", apiServer);
  if (deployed === undefined || clusterId === undefined) return [];
  const live = (await azure.get("cluster", clusterId))?.apiServerAccessProfile?.authorizedIPRanges ?? [];
  return uncovered({ before: live, after: [NOBODY, ...deployed.apiServerAccessProfile.authorizedIPRanges] });
}

/** The visitors, and the last deployer's address, as far as the settings do not admit them to a public API. */
export function unlistedRanges(settings: AccessSettings, state: StackState, visitors: readonly string[]): string[] {
  if (settings.cluster_private_cluster || !settings.components.includes("aks")) return [];
  return uncovered({ before: [...visitors, ...textsAmong(recordedAddress(state))], after: apiAllowList(settings) });
}

export function visitorHoldings(settings: AccessSettings, { visitors, deployerAddress }: Update): Holding[] {
  if (!settings.components.includes("aks")) return [];
  return uncovered({ before: visitors, after: apiAllowList(settings, deployerAddress) }).map((range) => ({
    restsOn: { [CAUSE]: false },
    loss: {
      harm: "notice",
      what: `takes ${range} off the allow-lists`,
      remedy: "To keep it, add it to aks_admin_ip_cidr_map.",
    },
  }));
}

interface Service {
  metadata: { name: string };
  spec: { loadBalancerSourceRanges?: string[] };
}

/** Helm would take them off only if the update happened to change HPCC's values too. */
async function removeUnknownRanges(call: Call, { state, values, deployerAddress }: Update): Promise<string[]> {
  const release = deployedRelease(state);
  if (release === undefined) return [];
  const known = new Set(leavesOf([release.values, values.merged, NOBODY, `${String(deployerAddress)}/32`]));
  const path = `/api/v1/namespaces/${release.namespace}/services`;
  const said = [];
  const ofRelease = `${path}?${labelSelector("app.kubernetes.io/managed-by=Helm")}`;
  for (const {
    metadata,
    spec: { loadBalancerSourceRanges: ranges = [] },
  } of await listItems<Service>(call, ofRelease)) {
    const [kept, gone] = [ranges.filter((range) => known.has(range)), ranges.filter((range) => !known.has(range))];
    if (gone.length === 0) continue;
    await call("PATCH", `${path}/${metadata.name}`, {
      spec: { loadBalancerSourceRanges: kept.length > 0 ? kept : [NOBODY] },
    });
    said.push(
      `This update has taken ${gone.join(", ")} off the allow-list of ${metadata.name}. The cause is ${CAUSE}. To keep it, add it to hpcc_user_ip_cidr_list.`,
    );
  }
  return said;
}

export function closeServices(_: AccessSettings, call: Call, update: Update): Promise<string[]> {
  return removeUnknownRanges(call, update).catch((error: unknown) => {
    // A new deployer has no rights in the cluster until this update has run. That matters only if there is a visitor.
    if (!(error instanceof ApiError) || update.visitors.length === 0) throw error;
    return [
      `${update.visitors.join(", ")} may still be on the allow-list of ECL Watch. Run \`pulumi up\` once more to take it off. ${error.message}`,
    ];
  });
}
