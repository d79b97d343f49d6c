import { z } from "zod";
import { judgeExistingZone, storeFacts, type StoreFacts } from "../../../components/features/landing-zones/azure-checks";
import { formatDiagnostic } from "../../../components/util/diagnostics";
import { isExisting } from "../../../components/features/landing-zones/plan";
import { zonesOf } from "../../../components/capacity/topology";
import { find, storeProperties } from "./existing-resources";
import type { Facts } from "./facts";
import { failed, type Finding, orOk, Skip, warning } from "./finding";

const accountProperties = z.object({
  isHnsEnabled: z.boolean().optional(),
  allowSharedKeyAccess: z.boolean().optional(),
  supportsHttpsTrafficOnly: z.boolean().optional(),
  publicNetworkAccess: z.string().optional(),
  privateEndpointConnections: z.array(z.unknown()).optional(),
  networkAcls: z
    .object({
      defaultAction: z.string(),
      virtualNetworkRules: z.array(z.object({ id: z.string(), state: z.string().optional() })).default([]),
    })
    .optional(),
});

async function readStore(facts: Facts, id: string): Promise<StoreFacts | undefined> {
  const accountId = id.split("/").slice(0, -4).join("/");
  const [account, store] = await Promise.all([accountId, id].map((each) => find(facts, each, "storage")));
  if (account === undefined || store === undefined) return undefined;
  const { networkAcls: firewall, supportsHttpsTrafficOnly, ...rest } = accountProperties.parse(account.properties);
  const virtualNetworkRules = firewall?.virtualNetworkRules.map((rule) => ({
    ...rule,
    virtualNetworkResourceId: rule.id,
  }));
  return storeFacts(
    { ...rest, enableHttpsTrafficOnly: supportsHttpsTrafficOnly },
    { ...firewall, virtualNetworkRules },
    storeProperties.parse(store.properties).enabledProtocols,
  );
}

export async function checkLandingZones(facts: Facts): Promise<readonly Finding[]> {
  const zones = await facts.fromSettings((settings) => zonesOf(settings).filter(isExisting));
  if (zones.length === 0) throw new Skip("landing_zones names no existing share or container.");
  if (!(await facts.wanted("components")).includes("hpcc")) throw new Skip("components leaves out hpcc.");
  const nodes = await facts.fromSettings((settings) => ({
    subnetId: settings.cluster_subnet_id,
    region: settings.aks_azure_region,
  }));
  const { subnetId } = nodes;
  const problems = zones.map(async (zone) => {
    const store = await readStore(facts, zone.id);
    // Only the preview knows a subnet that the stack makes.
    const judged = store && subnetId === undefined ? { ...store, admittedSubnets: undefined } : store;
    const { faults, doubts } = judgeExistingZone(zone, judged, nodes);
    return [...faults.map(formatDiagnostic).map(failed), ...doubts.map(formatDiagnostic).map(warning)];
  });
  const firewalls = subnetId === undefined ? " The preview checks their firewalls." : "";
  return orOk((await Promise.all(problems)).flat(), `Each existing landing zone is there.${firewalls}`);
}
