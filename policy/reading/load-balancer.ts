// Who can reach a Service's load balancer in Azure. The rules are from kubernetes-sigs/cloud-provider-azure, pkg/provider/loadbalancer.
import { INTERNAL_LOAD_BALANCER, listAt } from "../../components/chart/reading";
import { type AllowListLimit, whyOpen } from "./ranges";

const PREFIX = "service.beta.kubernetes.io/";
const SERVICE_TAGS = `${PREFIX}azure-allowed-service-tags`;
const RANGES = [`${PREFIX}azure-allowed-ip-ranges`, `${PREFIX}load-balancer-source-ranges`];

export interface LoadBalancer {
  readonly sourceRanges: unknown;
  readonly annotation: (key: string) => unknown;
}

export function whyLoadBalancerOpen(
  { sourceRanges, annotation }: LoadBalancer,
  limit: AllowListLimit,
): string | undefined {
  if (annotation(INTERNAL_LOAD_BALANCER) === "true") return undefined;
  if (annotation(SERVICE_TAGS) !== undefined) return "its annotations may admit a whole service tag";
  const annotated = RANGES.map(annotation).filter((text) => text !== undefined);
  const lists = [sourceRanges, ...annotated.map((text) => (typeof text === "string" ? text.split(",") : text))].filter(
    (list) => list !== undefined && list !== null,
  );
  // The load balancer counts as open if it has no list, or if any of its lists cannot be read.
  const readable = lists.length > 0 && lists.every(Array.isArray);
  return whyOpen(readable ? lists.flatMap((list) => listAt(list)) : lists.find((list) => !Array.isArray(list)), limit);
}
