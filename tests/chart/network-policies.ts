// Kubernetes' rules for traffic, for the pods and NetworkPolicies of one namespace.
import { contains } from "../../components/util/cidr";
import type { Json } from "../../rehearsal/world";

export interface Peer {
  name: string;
  /** A pod's. A caller from outside the cluster has none. */
  labels?: Record<string, string>;
  /** It is not in the policies' namespace. */
  foreign?: boolean;
}

function selects({ matchLabels = {}, matchExpressions = [] }: Json, labels: Record<string, string>): boolean {
  const holds = ({ key, operator, values }: Json) =>
    ({
      In: () => values.includes(labels[key]),
      NotIn: () => !values.includes(labels[key]),
      Exists: () => key in labels,
      DoesNotExist: () => !(key in labels),
    })[operator]();
  return Object.entries(matchLabels).every(([key, value]) => labels[key] === value) && matchExpressions.every(holds);
}

/** No address and no namespace's label is known, so a rule about either is taken to admit all that it could. */
function admitsPeer({ ipBlock, namespaceSelector, podSelector = {} }: Json, { labels, foreign }: Peer): boolean {
  if (ipBlock) return true;
  return labels !== undefined && (!foreign || namespaceSelector !== undefined) && selects(podSelector, labels);
}

/** A port's name is taken to be that of any port. */
function admitsPort({ protocol = "TCP", port, endPort = port }: Json, wanted: number): boolean {
  return protocol === "TCP" && (typeof port !== "number" || (port <= wanted && wanted <= endPort));
}

/** A list that is missing or empty admits everything. */
const anyOf = (list: Json[] | undefined, admits: (entry: Json) => boolean) => !list?.length || list.some(admits);

/** The names of the peers that may open a TCP connection to a pod. What they may send out is not looked at. */
export function whoMayReach(pod: Peer, port: number, peers: Peer[], policies: Json[]): string[] {
  const isolating = policies
    .map(({ spec }) => spec)
    .filter(({ policyTypes }) => anyOf(policyTypes, (type) => type === "Ingress"))
    .filter(({ podSelector }) => selects(podSelector ?? {}, pod.labels));
  const rules = isolating
    .flatMap(({ ingress }) => ingress ?? [])
    .filter(({ ports }) => anyOf(ports, (entry) => admitsPort(entry, port)));
  const isAdmitted = (peer: Peer) => rules.some(({ from }) => anyOf(from, (entry) => admitsPeer(entry, peer)));
  return peers.filter((peer) => isolating.length === 0 || isAdmitted(peer)).map(({ name }) => name);
}

/** Whether any policy lets any pod open a TCP connection to an address outside the cluster. One must isolate them all. */
export function mayConnectTo(address: string, port: number, policies: Json[]): boolean {
  const outgoing = policies.map(({ spec }) => spec).filter(({ policyTypes }) => policyTypes?.includes("Egress"));
  const holds = ({ ipBlock }: Json) =>
    ipBlock && contains(ipBlock.cidr, address) && !ipBlock.except?.some((range) => contains(range, address));
  const isAllowed = ({ to, ports }: Json) => anyOf(to, holds) && anyOf(ports, (entry) => admitsPort(entry, port));
  return (
    !outgoing.some(({ podSelector }) => selects(podSelector ?? {}, {})) ||
    outgoing.flatMap(({ egress }) => egress ?? []).some(isAllowed)
  );
}
