// Azure's cloud controller: gives a Service its address, if the cluster may use it, and holds it until the Service goes.
import { idOf } from "../azure/catalog";
import { covers } from "../azure/ranges";
import { ROLE } from "../azure/rules/rule";
import type { AzureResource } from "../world";
import { pathOf } from "./api";
import type { Service } from "./objects";
import type { View } from "./view";

const FINALIZER = "service.kubernetes.io/load-balancer-cleanup";
const deletedAt = new Map<string, number>();

/** The address that a Service gets, or the reason that it gets none. */
export function addressFor(
  { azure, cluster, services = [] }: Pick<View, "azure" | "cluster"> & Partial<Pick<View, "services">>,
  { metadata, spec }: Service,
): { ip?: string; problem?: string; address?: AzureResource<"PublicIPAddress"> } {
  const annotation = (name: string): string | undefined =>
    metadata.annotations?.[`service.beta.kubernetes.io/azure-${name}`];
  // Azure gives each Service that names no address one of its own.
  const place = services
    .filter((each) => each.spec.type === "LoadBalancer")
    .findIndex((each) => each.metadata.uid === metadata.uid);
  const numbered = (start: string, last: number): string => start.replace(/\d+(\/\d+)?$/, String(last));
  if (spec.loadBalancerSourceRanges && annotation("allowed-ip-ranges"))
    return { problem: "source ranges are given in two ways" };
  if (annotation("load-balancer-internal") === "true") {
    const subnet = azure.find("Subnet", azure.poolsOf(cluster)[0]?.vnetSubnetID)?.body.addressPrefix ?? "10.224.0.0/16";
    const ip = annotation("load-balancer-ipv4") ?? numbered(subnet, 9 + Math.max(place, 0));
    return covers(subnet, ip) ? { ip } : { problem: `${ip} is not in the node subnet` };
  }
  if (cluster.body.networkProfile?.outboundType === "userDefinedRouting")
    return { problem: "a public load balancer's replies would go to the firewall" };
  if (!annotation("pip-name")) return { ip: numbered("192.0.2.0", 250 - Math.max(place, 0)) };
  const resourceGroupName = annotation("load-balancer-resource-group") ?? cluster.computed.shown.nodeResourceGroup;
  const address = azure.find(
    "PublicIPAddress",
    idOf("PublicIPAddress", { resourceGroupName, publicIpAddressName: annotation("pip-name") }),
  );
  if (!address) return { problem: "its public address does not exist" };
  const mayUse = azure.hasRole(
    azure.principalOf(cluster.body),
    ROLE.networkContributor,
    idOf("ResourceGroup", { resourceGroupName }),
  );
  return mayUse
    ? { ip: address.computed.shown.ipAddress, address }
    : { problem: "the cluster's identity lacks Network Contributor on the address's group" };
}

export async function serveLoadBalancers(view: View): Promise<void> {
  const { api, azure, report } = view;
  for (const service of view.services.filter(({ spec }) => spec.type === "LoadBalancer")) {
    const { name, uid, deletionTimestamp, finalizers = [] } = service.metadata;
    const { ip, problem, address } = addressFor(view, service);
    const user = `the Service ${uid}`;
    if (deletionTimestamp) {
      const since = deletedAt.get(uid) ?? Date.now();
      deletedAt.set(uid, since);
      if (Date.now() - since < azure.world.addressReleaseMs) continue;
      for (const { computed } of azure.all("PublicIPAddress")) if (computed.usedBy === user) delete computed.usedBy;
      await api.patch(pathOf(service), {
        metadata: { finalizers: finalizers.filter((finalizer) => finalizer !== FINALIZER) },
      });
    } else if (problem) {
      report(`service ${name}: ${problem}`);
    } else if (service.status.loadBalancer?.ingress?.[0]?.ip !== ip) {
      if (address) address.computed.usedBy = user;
      await api.patch(pathOf(service), { metadata: { finalizers: [FINALIZER] } });
      await api.patch(`${pathOf(service)}/status`, { status: { loadBalancer: { ingress: [{ ip }] } } });
    }
  }
}
