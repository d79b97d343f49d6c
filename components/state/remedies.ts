// Why `pulumi up` cannot go on from where a stack is, and the commands after which it can. None of them deletes data.
import { type Diagnostic, warnings } from "../util/diagnostics";
import { type Checkpoint, kindOf, nameOf, type Recorded } from "./checkpoint";

const MOST_NAMES = 3;
/** A Command or a random string leaves nothing behind. */
const IN_AZURE_OR_CLUSTER = /^(azure-native|kubernetes):/;

export interface RecoveryContext {
  readonly stack: string;
  readonly subscription: string;
  /** The path of `repair-state.cjs`. */
  readonly repairScript: string;
  /** The group of `existing_storage`. Nothing in it is new, whatever the state once noted. */
  readonly dataGroup?: string;
}

function remedy(cause: string, commands: readonly string[]): string {
  return [`${cause} Run these in order. They keep HPCC's data.`, ...commands.map((line) => `  ${line}`)].join("\n");
}

/** Double quotes and a wildcard, because every shell reads them alike, and a URN holds a `$`. */
const destroy = (name: string, stack: string): string =>
  `pulumi destroy --stack ${stack} --target "**::${name}" --target-dependents`;

/** Takes one resource down with all that rests on it, and makes them again. */
export function recreateAdvice(cause: string, name: string, stack: string): string {
  return remedy(cause, [destroy(name, stack), `pulumi up --stack ${stack}`]);
}

function listed(resources: readonly Recorded[]): string {
  const names = resources.slice(0, MOST_NAMES).map(nameOf).join(", ");
  return resources.length > MOST_NAMES ? `${names} and ${resources.length - MOST_NAMES} more` : names;
}

/** An update would take each of these to exist still, and make none of them again. */
export function refreshRefusal({ pendingDeletes }: Checkpoint, stack: string): string | undefined {
  const doubtful = pendingDeletes.filter(({ type }) => IN_AZURE_OR_CLUSTER.test(type));
  if (doubtful.length === 0) return undefined;
  const targets = doubtful.map((each) => `--target "**::${nameOf(each)}"`).join(" ");
  return remedy(`An earlier run was interrupted with a pending delete of ${listed(doubtful)}, which may be gone.`, [
    `pulumi refresh --stack ${stack} ${targets}`,
    `pulumi up --stack ${stack}`,
  ]);
}

/**
 * Pulumi cannot finish a replacement whose deletes are done. It deletes the dependants again, which a cluster that is
 * gone cannot answer; or it makes one anew and then deletes the old one, which has the same name. See
 * `generateStepsFromDiff` in pulumi/pulumi, pkg/resource/deploy/step_generator.go.
 */
export function adviseOnUnfinished(
  { resources, pendingReplacements, pendingCreates }: Checkpoint,
  { stack, subscription, repairScript, dataGroup }: RecoveryContext,
): Diagnostic[] {
  const orphans = pendingCreates.filter(
    ({ type, inputs }) =>
      IN_AZURE_OR_CLUSTER.test(type) && (dataGroup === undefined || inputs.resourceGroupName !== dataGroup),
  );
  const deletes = orphans.flatMap((orphan) => deleteCommand(orphan, subscription) ?? []);
  const others = orphans.filter((orphan) => deleteCommand(orphan, subscription) === undefined);
  const cluster = resources.find(({ urn }) => others.some(({ deletedWith }) => deletedWith === urn));
  const unknown = others.filter(({ type, deletedWith }) => type.startsWith("azure") && deletedWith === undefined);
  const advice = warnings(
    unknown.length > 0 &&
      `An earlier run was interrupted with a pending create of ${listed(unknown)}. If Azure answers that one exists already, run \`az resource delete --ids\` with the id in that answer, then \`pulumi up\` again.`,
  );
  if (pendingReplacements.length === 0 && deletes.length === 0 && cluster === undefined) return advice;

  const causes = [
    pendingReplacements.length > 0 &&
      `An earlier run deleted ${listed(pendingReplacements)} and left them pending replacement.`,
    orphans.length > 0 &&
      `An earlier run was interrupted with a pending create of ${listed(orphans)}, which may exist but is not in the state.`,
    "Pulumi cannot go on from there by itself.",
  ];
  const message = remedy(causes.filter(Boolean).join(" "), [
    ...deletes,
    ...(cluster ? [destroy(nameOf(cluster), stack)] : []),
    `node "${repairScript}" ${stack}`,
    // The last delete may have ended unrecorded, and Helm refuses to uninstall twice.
    `pulumi up --stack ${stack}${pendingReplacements.length > 0 ? " --refresh" : ""}`,
  ]);
  return [...advice, { message }];
}

const inGroup = (path: string): string =>
  `az resource delete --ids /subscriptions/{subscription}/resourceGroups/{resourceGroupName}/providers/Microsoft.${path}`;
const NETWORK = inGroup("Network/virtualNetworks/{virtualNetworkName}");
const ACCOUNT = inGroup("Storage/storageAccounts/{accountName}");
const CLUSTER = inGroup("ContainerService/managedClusters/{resourceName}");
const ON_SCOPE = "--ids {scope}/providers/Microsoft.Authorization";

const DELETES: Partial<Record<string, string>> = {
  ResourceGroup: "az group delete --subscription {subscription} --name {resourceGroupName} --yes",
  VirtualNetwork: NETWORK,
  Subnet: `${NETWORK}/subnets/{subnetName}`,
  RouteTable: inGroup("Network/routeTables/{routeTableName}"),
  NatGateway: inGroup("Network/natGateways/{natGatewayName}"),
  PublicIPAddress: inGroup("Network/publicIPAddresses/{publicIpAddressName}"),
  StorageAccount: ACCOUNT,
  BlobContainer: `${ACCOUNT}/blobServices/default/containers/{containerName}`,
  FileShare: `${ACCOUNT}/fileServices/default/shares/{shareName}`,
  ManagedCluster: CLUSTER,
  AgentPool: `${CLUSTER}/agentPools/{agentPoolName}`,
  MaintenanceConfiguration: `${CLUSTER}/maintenanceConfigurations/{configName}`,
  UserAssignedIdentity: inGroup("ManagedIdentity/userAssignedIdentities/{resourceName}"),
  Deployment: inGroup("Resources/deployments/{deploymentName}"),
  RoleAssignment: `az role assignment delete ${ON_SCOPE}/roleAssignments/{roleAssignmentName}`,
  ManagementLockByScope: `az lock delete ${ON_SCOPE}/locks/{lockName}`,
};

/** Undefined for another kind of resource, or if a part of its name is secret. */
export function deleteCommand(orphan: Recorded, subscription: string): string | undefined {
  const parts: Record<string, unknown> = { ...orphan.inputs, subscription };
  const command = DELETES[kindOf(orphan)]?.replace(/\{(\w+)\}/g, (blank, key: string) =>
    typeof parts[key] === "string" ? parts[key] : blank,
  );
  return orphan.type.startsWith("azure-native:") && command?.includes("{") === false ? command : undefined;
}
