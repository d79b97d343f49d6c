import { at, UNKNOWN } from "../../components/chart/reading";
import { whyLoadBalancerOpen } from "../reading/load-balancer";
import { ALLOW_LIST_OPTIONS, type AllowListLimit } from "../reading/ranges";
import { howToWaive, resourcePolicy } from "../reading/rule";

const name = "service-not-open";
const SERVICE = "kubernetes:core/v1:Service";

export const serviceNotOpen = resourcePolicy<AllowListLimit>({
  name,
  description: "No Kubernetes Service is open to the world.",
  options: ALLOW_LIST_OPTIONS,
  check(service, limit) {
    if (service.kind !== SERVICE && service.kind !== `${SERVICE}Patch`) return [];
    const { spec, metadata } = service.props;
    const sourceRanges = at(spec, "loadBalancerSourceRanges");
    // A patch may leave the type out, but only a load balancer takes ranges.
    const type = at(spec, "type") ?? (sourceRanges === undefined ? "ClusterIP" : "LoadBalancer");
    if (type !== "LoadBalancer" && type !== UNKNOWN) return [];
    const why =
      type === UNKNOWN
        ? "its type is not known at preview"
        : whyLoadBalancerOpen({ sourceRanges, annotation: (key) => at(metadata, "annotations", key) }, limit);
    return [
      why !== undefined &&
        `The Service is open to the world: ${why}. List narrow ranges in spec.loadBalancerSourceRanges, or make the ` +
          `load balancer internal. ${howToWaive(name, service)}`,
    ];
  },
});
