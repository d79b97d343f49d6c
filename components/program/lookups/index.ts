import * as pulumi from "@pulumi/pulumi";
import { requireKubelogin } from "../../machine/kubelogin";
import { existingAccounts } from "../../storage/existing-accounts";
import type { MountedZone } from "../../features/landing-zones/existing";
import { type ExistingSubnet, existingSubnetFaults } from "../../vnet/azure-checks";
import { needsDeployerAddress } from "../../features/access/allow-lists";
import { guardBackups } from "../../features/backup/guard";
import { guardData } from "../../storage/guard";
import { type Deployed, readDeployed } from "../../state/deployed";
import { formatDiagnostic, type Fault, SettingsError } from "../../util/diagnostics";
import type { Plan } from "../../plan";
import type { Settings } from "../../plan/features";
import type { ExistingAccounts } from "../../storage/existing";
import type { GivenSettings } from "../given-settings";
import { type Deployer, findDeployer } from "./deployer";
import { dnsRecordFaults, dnsZoneFaults, readSubnet, storageFaults, subscriptionFaults } from "./existing-resources";
import { findExistingZones } from "./landing-zones";
import { findOtherClusters } from "./other-clusters";
import { type People, resolvePeople } from "./principals";
import { registryFaults, restoreSourceFaults } from "./named-by-id";
import { readState } from "./state";
import { guardVersions } from "./versions";

/** What a deployment must know besides its settings. These decide which resources exist, so they are plain values. */
export interface Lookups {
  readonly deployer: Deployer;
  readonly people: People;
  readonly subnet?: ExistingSubnet;
  readonly accounts?: ExistingAccounts<string>;
  /** The existing landing zones to mount. */
  readonly zones: readonly MountedZone[];
  readonly deployed: Deployed;
  readonly lookupWarnings: readonly string[];
}

/**
 * @throws SettingsError if the machine, the directory or the subscription lacks something that the settings need, or if
 * they would lose data that is to be kept.
 */
export async function runLookups(plan: Plan, secretKeys: readonly string[], given?: GivenSettings): Promise<Lookups> {
  const { settings, capacity } = plan;
  // Azure is not asked about a stand-in.
  const known: Settings = {
    ...settings,
    ...Object.fromEntries((given?.unknownKeys ?? []).map((key) => [key, undefined])),
  };
  if (settings.components.includes("aks")) await requireKubelogin();
  const [deployer, state] = await Promise.all([findDeployer(needsDeployerAddress(settings)), readState()]);
  const deployed = state ?? readDeployed({});
  const guard = guardData(settings, deployed, secretKeys);
  const backups = guardBackups(settings, deployed, secretKeys);
  // Advice on accounts that must not be mounted at all would mislead.
  const mayMount = guard.faults.length === 0;
  const subnetId = known.cluster_subnet_id;
  const [{ people, ...directory }, subnet, others, records, mounted, ...more] = await Promise.all([
    resolvePeople(settings, { objectId: deployer.object_id, type: deployer.type }),
    subnetId === undefined ? undefined : readSubnet(subnetId),
    mayMount ? findOtherClusters(settings, deployed) : { faults: [], warnings: [] },
    dnsRecordFaults(known, deployed),
    mayMount ? findExistingZones(known, deployed) : { zones: [], faults: [], doubts: [] },
    subscriptionFaults(known),
    dnsZoneFaults(known),
    registryFaults(known),
    restoreSourceFaults(settings),
    mayMount ? storageFaults(settings) : [],
  ]);
  const versions = await guardVersions(plan, deployed);
  // Without the state, the cluster or record that was found may be this stack's own. The update itself can tell.
  const inUse = [...others.faults, ...records];
  const doubts = state
    ? []
    : inUse.map((fault) => `Unless this stack made it, the update will refuse ${formatDiagnostic(fault)}`);
  const named: Fault[] = [...mounted.faults, ...more.flat()];
  if (subnet) named.push(...existingSubnetFaults(settings, capacity, subnet));
  else if (subnetId !== undefined)
    named.push({
      key: "cluster_subnet_id",
      message: "This subscription has no such subnet. Copy its id from `az network vnet subnet show`.",
    });
  // A preview sees a resource of the program's own as it is before the update has made or changed it.
  const isEarly = ({ key }: Fault): boolean =>
    pulumi.runtime.isDryRun() && given?.outputs.has(key.replace(/\..*/s, "")) === true;
  const early = named
    .filter(isEarly)
    .map((fault) => `Unless the program changes this first, the update will refuse ${formatDiagnostic(fault)}`);
  const faults: Fault[] = [
    ...(state ? inUse : []),
    ...[guard, backups, directory].flatMap((lookup) => lookup.faults),
    ...named.filter((fault) => !isEarly(fault)),
    ...versions.faults,
  ];
  if (faults.length > 0) throw new SettingsError(faults);
  return {
    deployer,
    people,
    subnet,
    accounts: settings.existing_storage && existingAccounts(settings.existing_storage),
    zones: mounted.zones,
    deployed,
    lookupWarnings: [
      ...guard.warnings,
      ...backups.warnings,
      ...others.warnings,
      ...mounted.doubts.map(formatDiagnostic),
      ...doubts,
      ...early,
      ...versions.warnings,
    ],
  };
}
