import type { RoleAssignment } from "@pulumi/azure-native/authorization";
import { ManagedCluster, type ManagedClusterArgs } from "@pulumi/azure-native/containerservice/managedCluster";
import { getSubnet } from "@pulumi/azure-native/network/getSubnet";
import * as pulumi from "@pulumi/pulumi";
import type { Cluster } from "../shared/azure/cluster";
import { afterPropagation, grant, ROLES } from "../shared/azure/grant";
import { createIdentity, type Identity } from "../shared/azure/identity";
import { ifFound, readBack } from "../shared/azure/read-back";
import type { GroupContext } from "../shared/azure/resource-group";
import { dependingOn, whenKnown, whenListed } from "../shared/inputs";
import { addressAt } from "../util/cidr";
import { networkOfSubnet, parseResourceId } from "../util/resource-id";
import { DEFAULT_NETWORK_POLICY, DEFAULT_OUTBOUND, DEFAULT_POD_CIDR, DEFAULT_SERVICE_CIDR } from "../vnet/settings";
import type { AksClusterArgs, ClusterNetwork } from "./args";
import { readRunningCluster } from "./live-cluster";
import { DEFAULT_TIER } from "./settings";
import { withSystemPool } from "./system-pool";

export function createCluster(
  context: GroupContext,
  args: AksClusterArgs,
  logWorkspaceId: pulumi.Input<string> | undefined,
): Cluster {
  const identity = createIdentity(context, "cluster");
  const resourceName = pulumi.interpolate`${context.prefix}-${context.suffix}`;
  const nodeResourceGroup = pulumi.interpolate`${context.prefix}-nodes-${context.suffix}`;
  const properties = {
    ...context.inGroup,
    resourceName,
    nodeResourceGroup,
    sku: { name: "Base", tier: args.tier ?? DEFAULT_TIER },
    identity: { type: "UserAssigned", userAssignedIdentities: [identity.resource.id] },
    enableRBAC: true,
    aadProfile: { managed: true, enableAzureRBAC: true },
    disableLocalAccounts: true,
    oidcIssuerProfile: { enabled: true },
    securityProfile: { workloadIdentity: { enabled: true } },
    ...apiServer(args, resourceName),
    networkProfile: networkProfile(args.network),
    storageProfile: {
      blobCSIDriver: { enabled: true },
      fileCSIDriver: { enabled: true },
      diskCSIDriver: { enabled: true },
    },
    autoUpgradeProfile: { upgradeChannel: "patch", nodeOSUpgradeChannel: "NodeImage" },
    autoScalerProfile: { expander: "least-waste" },
    linuxProfile:
      args.sshKey === undefined
        ? undefined
        : { adminUsername: "azureuser", ssh: { publicKeys: [{ keyData: args.sshKey }] } },
    // Always stated, because AKS keeps an add-on that a request merely leaves out.
    addonProfiles: {
      omsagent:
        logWorkspaceId === undefined
          ? { enabled: false }
          : { enabled: true, config: { logAnalyticsWorkspaceResourceID: logWorkspaceId, useAADAuth: "true" } },
    },
    azureMonitorProfile: { metrics: { enabled: logWorkspaceId !== undefined } },
  } satisfies ManagedClusterArgs;

  const { inputs, transform } = withSystemPool(properties, args, context.parent);
  const resource = new ManagedCluster(`${context.name}-cluster`, inputs, {
    parent: context.parent,
    dependsOn: grantNetwork(context, identity, args),
    transforms: [transform],
    // Azure cannot edit these, though the provider would try.
    replaceOnChanges: ["apiServerAccessProfile.enablePrivateCluster", "apiServerAccessProfile.privateDNSZone"],
    deleteBeforeReplace: true,
  });
  const live = readBack(resource, (id) => readRunningCluster(id, `${context.name}-cluster`, context.parent));
  const oidcIssuer = live.apply(({ oidcIssuerProfile }) => String(oidcIssuerProfile?.issuerURL));
  return { resource, identity, live, oidcIssuer, nodeResourceGroup: dependingOn(resource.id, nodeResourceGroup) };
}

function apiServer(
  { api, network }: AksClusterArgs,
  clusterName: pulumi.Output<string>,
): Pick<ManagedClusterArgs, "dnsPrefix" | "fqdnSubdomain" | "apiServerAccessProfile"> {
  // The name depends on the subnet. A new name forces replacement, so Pulumi deletes the cluster before it replaces the subnet.
  const hostName = dependingOn(network.subnetId, api.hostName ?? clusterName);
  if (api.private !== true) {
    const authorizedIPRanges = whenListed(api.allowedRanges, (ranges) => {
      if (ranges.length > 0) return [...ranges];
      throw new Error("api.allowedRanges is empty, and AKS would read that as open to everyone.");
    });
    return { dnsPrefix: hostName, apiServerAccessProfile: { enablePrivateCluster: false, authorizedIPRanges } };
  }
  return {
    ...(api.dnsZoneId === undefined ? { dnsPrefix: hostName } : { fqdnSubdomain: hostName }),
    apiServerAccessProfile: {
      enablePrivateCluster: true,
      privateDNSZone: api.dnsZoneId ?? "system",
      // AKS's own zone is linked to the nodes' network alone. Elsewhere, only a public name gives the private address.
      enablePrivateClusterPublicFQDN: api.dnsZoneId === undefined,
    },
  };
}

function networkProfile(network: ClusterNetwork): ManagedClusterArgs["networkProfile"] {
  const { serviceCidr = DEFAULT_SERVICE_CIDR, policy = DEFAULT_NETWORK_POLICY, outbound = DEFAULT_OUTBOUND } = network;
  return {
    networkPlugin: "azure",
    networkPluginMode: "overlay",
    networkDataplane: whenKnown(policy, (engine) => (engine === "cilium" ? "cilium" : "azure")),
    networkPolicy: policy,
    loadBalancerSku: "standard",
    outboundType: whenKnown(outbound, (way) => (way === "natGateway" ? "userAssignedNATGateway" : way)),
    // All three are given, because the SDK would otherwise fill in ranges of its own.
    serviceCidr,
    podCidr: network.podCidr ?? DEFAULT_POD_CIDR,
    dnsServiceIP: network.dnsServiceIp ?? whenKnown(serviceCidr, (range) => addressAt(range, 10)),
  };
}

/**
 * The route table of a subnet that a `Vnet` made, on which AKS needs rights too. Whether there is one is known too late to
 * decide whether the grant exists. So for any other subnet this gives the cluster's own group, which holds no network.
 */
function routesOfVnet({ parent, group }: GroupContext, subnetId: pulumi.Input<string>): pulumi.Output<string> {
  return pulumi.all([subnetId, group.id]).apply(async ([id, otherwise]) => {
    const { resourceGroup: resourceGroupName, name: virtualNetworkName, childName: subnetName } = parseResourceId(id);
    if (!/-network-\w{6}$/.test(resourceGroupName)) return otherwise;
    const subnet = await ifFound(getSubnet({ resourceGroupName, virtualNetworkName, subnetName }, { parent }));
    return subnet?.routeTable?.id ?? otherwise;
  });
}

/** The rights that AKS needs before it can build the cluster, each on the narrowest scope that serves. */
function grantNetwork(
  context: GroupContext,
  to: Identity,
  { api, network, inDeployment }: AksClusterArgs,
): pulumi.Input<pulumi.Resource>[] {
  const { name, parent } = context;
  const allow = (label: string, on: pulumi.Input<string>, role: string = ROLES.networkContributor): RoleAssignment =>
    grant(`${name}-${label}-grant`, { to, role, on }, { parent });
  // A private cluster links a DNS zone to the whole network.
  const subnet = pulumi.output(network.subnetId).apply((id) => (api.private === true ? networkOfSubnet(id) : id));
  const grants = [allow("network", subnet)];
  const routes = network.routeTableId ?? (inDeployment === true ? undefined : routesOfVnet(context, network.subnetId));
  if (routes !== undefined) grants.push(allow("routes", routes));
  if (api.private !== true || api.dnsZoneId === undefined) return grants;
  // With such a zone, AKS checks the rights as soon as it is asked for the cluster.
  return [...grants, allow("private-zone", api.dnsZoneId, ROLES.privateDnsZoneContributor)].map(afterPropagation);
}
