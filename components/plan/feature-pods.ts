// What the features add to the capacity plan.
import { planCapacity, type Sizes } from "../capacity";
import { demandOf } from "../capacity/demand";
import { backupSizeOf } from "../capacity/topology";
import type { Values } from "../chart/reading";
import { NEWEST_HPCC } from "../chart/versions";
import { runsRestic } from "../features/backup/plan";
import { ENTRA_PROXY_POD } from "../features/entra/pod-size";
import { helmValues } from "../hpcc/values";
import type { Pod, Size } from "../nodes/pod-sizes";
import { whereReadable } from "../settings/read";
import type { Settings } from "./features";
import { PLACEHOLDERS, plannedValues } from "./values";

const MONITORING_AGENTS: Size = { milliCpu: 300, memoryMiB: 768 };
/** Its CPU is within the safe allowance for AKS's own pods. */
const AZURE_NETWORK_POLICY: Size = { milliCpu: 0, memoryMiB: 256 };

function extraPods(settings: Settings): Pod[] {
  const pods: (Pod | false)[] = [
    runsRestic(settings) && { ...backupSizeOf(settings), name: "backup", when: "burst" },
    settings.authn_entra !== undefined && { ...ENTRA_PROXY_POD, name: "sign-in proxy", when: "idle" },
  ];
  return pods.filter((pod) => pod !== false);
}

function nodePods(settings: Settings): Size[] {
  return [
    ...(settings.aks_logging_monitoring_enabled ? [MONITORING_AGENTS] : []),
    ...(settings.network_policy === "azure" ? [AZURE_NETWORK_POLICY] : []),
  ];
}

/** Values with the same pods as ours, for when the real ones need a setting that is invalid or unknown. */
function podValues(settings: Settings, sizes: Sizes, version: string): { ours: Values; merged: Values } {
  const endpoint = (name: string) => ({ name, annotations: {} });
  const ours = helmValues({
    ...sizes,
    version,
    allowedRanges: [`${PLACEHOLDERS.deployerAddress}/32`],
    devices: [],
    endpoints: { eclwatch: endpoint("eclwatch"), ...(sizes.roxies.length > 0 && { queries: endpoint("eclqueries") }) },
    login: { kind: "none", entra: false, queryLogins: false },
    tls: { issuer: "", domain: "", internal: settings.enable_internal_tls },
  });
  return { ours, merged: ours };
}

export function capacityFor(settings: Settings, chart?: { version: string }): ReturnType<typeof planCapacity> {
  const version = chart?.version ?? NEWEST_HPCC;
  return planCapacity(demandOf(settings), {
    version,
    extraPods: extraPods(settings),
    nodePods: nodePods(settings),
    valuesFor: (sizes) =>
      (chart && whereReadable(() => plannedValues(settings, { sizes }, chart))) ?? podValues(settings, sizes, version),
  });
}
