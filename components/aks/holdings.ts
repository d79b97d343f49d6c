// What `AksCluster` holds: the cluster itself, and the nodes that HPCC's pods run on.
import { z } from "zod";
import { minorVersion } from "../chart/versions";
import { type Holding, keepsComponent, type MayLeaveOut, supportsOfGroup } from "../guard/holding";
import { CLUSTER, NETWORK, NODES } from "../guard/names";
import { azurePoolName, type NodePool, ROLE_LABEL } from "../nodes/pools";
import { type AzureReader, idIn } from "../preflight/reader";
import { deployedGroup, type StackState } from "../state/stack-state";
import { addressAt } from "../util/cidr";
import type { ClusterSettings } from "./settings";

const text = z.string().optional();
const cluster = z.object({
  name: z.string(),
  dnsPrefix: text,
  fqdnSubdomain: text,
  networkProfile: z.object({
    serviceCidr: z.string(),
    podCidr: z.string(),
    dnsServiceIP: z.string(),
    networkPolicy: z.string(),
    outboundType: z.string(),
  }),
  apiServerAccessProfile: z.object({ enablePrivateCluster: z.boolean().default(false), privateDNSZone: text }),
  linuxProfile: z.object({ ssh: z.object({ publicKeys: z.array(z.object({ keyData: z.string() })) }) }).optional(),
});

/** The settings that Azure fixes when it makes a cluster. */
export type FixedSettings = MayLeaveOut &
  Pick<
    ClusterSettings,
    | "aks_azure_region"
    | "name_prefix"
    | "service_cidr"
    | "pod_cidr"
    | "cluster_dns_service_ip"
    | "network_policy"
    | "cluster_outbound_type"
    | "cluster_private_cluster"
    | "cluster_private_dns_zone_id"
    | "cluster_api_host_name"
    | "cluster_ssh_key"
  >;

export async function deployedClusterId(state: StackState, azure: AzureReader): Promise<string | undefined> {
  const group = deployedGroup(state, "AksCluster", "aks");
  const [resource] = state.find("AksCluster/ManagedCluster", "aks-cluster", cluster.pick({ name: true }));
  return group && resource && idIn(azure, group.name, `ContainerService/managedClusters/${resource.name}`);
}

export function clusterHoldings(wanted: FixedSettings, state: StackState, component = "aks"): Holding[] {
  const group = deployedGroup(state, "AksCluster", component);
  const [resource] = state.find("AksCluster/ManagedCluster", `${component}-cluster`, cluster);
  if (!group || !resource) return [];
  const { name, networkProfile: network, apiServerAccessProfile: api, linuxProfile } = resource;
  const restsOn = {
    ...keepsComponent(wanted, "aks"),
    ...supportsOfGroup(wanted, group),
    service_cidr: [network.serviceCidr, wanted.service_cidr],
    pod_cidr: [network.podCidr, wanted.pod_cidr],
    cluster_dns_service_ip: [network.dnsServiceIP, wanted.cluster_dns_service_ip ?? addressAt(network.serviceCidr, 10)],
    network_policy: [network.networkPolicy, wanted.network_policy],
    cluster_outbound_type: [
      network.outboundType.replace("userAssignedNATGateway", "natGateway"),
      wanted.cluster_outbound_type,
    ],
    cluster_private_cluster: [api.enablePrivateCluster, wanted.cluster_private_cluster],
    cluster_private_dns_zone_id: (api.privateDNSZone ?? "system") === (wanted.cluster_private_dns_zone_id ?? "system"),
    cluster_api_host_name: [resource.fqdnSubdomain ?? resource.dnsPrefix ?? name, wanted.cluster_api_host_name ?? name],
    cluster_ssh_key: linuxProfile?.ssh.publicKeys[0]?.keyData === wanted.cluster_ssh_key,
  } as const;
  const what = `deletes the cluster ${name}, with its public addresses and all that was put into it by hand`;
  return [{ name: CLUSTER, restsOn, inside: [NETWORK], loss: { harm: "consent", what, resource } }];
}

export function nodeHoldings(settings: ClusterSettings, pools: readonly NodePool[], state: StackState): Holding[] {
  const shape = z.object({ nodeLabels: z.record(z.string(), z.string()) });
  const [version] = state.find("AksCluster/ManagedCluster", "aks-cluster", z.object({ kubernetesVersion: z.string() }));
  if (!version || !settings.components.includes("aks")) return [];
  const removed = state
    .find("AksCluster/AgentPool", "aks-pool-(.+)", shape)
    .filter(({ nodeLabels }) => nodeLabels[ROLE_LABEL] !== "general")
    .flatMap(({ captured }) => captured)
    .filter((name) => !pools.some((pool) => azurePoolName(pool) === name));
  const restsOn = {
    kubernetes_version: [minorVersion(version.kubernetesVersion), minorVersion(settings.kubernetes_version)] as const,
    ...Object.fromEntries(removed.map((name) => [`the removal of the pool ${name}`, false])),
  };
  return [{ name: NODES, restsOn, loss: { harm: "notice", what: "drains nodes, which restarts the pods on them" } }];
}
