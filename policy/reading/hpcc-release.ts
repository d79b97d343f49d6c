// HPCC's Helm release, and which of the Services that its chart would make are open to the internet.
import { itemsAt, mapAt, rootEntry, text, UNKNOWN } from "../../components/chart/reading";
import { listServices, type Service } from "../../components/chart/services";
import { whyLoadBalancerOpen } from "./load-balancer";
import type { AllowListLimit } from "./ranges";
import type { Resource } from "./resource";
import { asText } from "./values";

export const HELM_RELEASE = "kubernetes:helm.sh/v3:Release";

export interface OpenService {
  readonly name: string;
  readonly why: string;
  readonly hasLogin: boolean;
}

export function isHpccRelease(resource: Resource): boolean {
  if (resource.kind !== HELM_RELEASE) return false;
  const { name, chart } = resource.props;
  return name === "hpcc" || /(^|\/)hpcc(-\d[^/]*\.tgz|\/)?$/.test(asText(chart));
}

export function openServices(release: Resource, limit: AllowListLimit): OpenService[] {
  if (!isHpccRelease(release)) return [];
  const { values, valueYamlFiles, postrender } = release.props;
  const anyService = (why: string): OpenService[] => [{ name: "any service", why, hasLogin: false }];
  if (itemsAt(valueYamlFiles).length > 0 || (postrender ?? "") !== "")
    return anyService("the pack cannot read valueYamlFiles or postrender");
  if (values === UNKNOWN) return anyService("its values are not known at preview");
  // In Helm a null removes a list of components, but some versions of the provider drop nulls. So assume that it stays.
  const given = Object.entries(mapAt(values)).filter(([, value]) => value !== null);
  return listServices(rootEntry(Object.fromEntries(given))).flatMap((service) => {
    const why = whyServiceOpen(service, limit);
    const name = service.name || text(service.owner.values.application) || "a service";
    return why === undefined ? [] : { name, why, hasLogin: service.login };
  });
}

function whyServiceOpen({ type, given }: Service, limit: AllowListLimit): string | undefined {
  if (type === UNKNOWN) return "its visibility is not known at preview";
  // The nodes have no public address, so only a load balancer can be reached from the internet.
  if (type !== "LoadBalancer") return undefined;
  const sourceRanges = given("loadBalancerSourceRanges");
  return whyLoadBalancerOpen({ sourceRanges, annotation: (key) => given("annotations", key) }, limit);
}
