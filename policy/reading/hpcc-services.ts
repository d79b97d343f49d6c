// Which of the Services that HPCC's chart would render are open to the internet.
import { hasLogin as asksForLogin } from "../../components/chart/services";
import { chartValues, isHpccRelease } from "./hpcc-release";
import { whyLoadBalancerOpen } from "./load-balancer";
import type { Breadth } from "./ranges";
import type { Resource } from "./resource";
import { at, listOf, mapOf, textOf, UNKNOWN } from "./values";

export interface OpenService {
  readonly name: string;
  readonly why: string;
  readonly hasLogin: boolean;
}

interface Service {
  readonly name: string;
  readonly definition: unknown;
  /** Only an ESP can have one. */
  readonly hasLogin?: boolean;
}

export function openServices(release: Resource, breadth: Breadth): OpenService[] {
  if (!isHpccRelease(release)) return [];
  const { valueYamlFiles, postrender } = release.props;
  if (valueYamlFiles === UNKNOWN || listOf(valueYamlFiles).length > 0 || (postrender ?? "") !== "")
    return [{ name: "any service", why: "the pack cannot read valueYamlFiles or postrender", hasLogin: false }];
  const values = chartValues(release);
  return servicesIn(values).flatMap(({ name, definition, hasLogin = false }) => {
    const why = whyServiceOpen(definition, at(values, "global", "visibilities"), breadth);
    return why === undefined ? [] : { name, why, hasLogin };
  });
}

function servicesIn(values: unknown): Service[] {
  // A list or a map that is unknown as a whole stands for one unknown entry.
  const entries = (group: unknown): unknown[] => (group === UNKNOWN ? [group] : listOf(group));
  const enabled = (key: string): unknown[] => entries(at(values, key)).filter((item) => at(item, "disabled") !== true);
  const nameOf = (item: unknown, fallback: string): string => textOf(at(item, "name")) || fallback;
  const sashas = (group: unknown): Service[] =>
    Object.entries(group === UNKNOWN ? { services: group } : mapOf(group))
      .filter(([, sasha]) => at(sasha, "disabled") !== true)
      .map(([name, sasha]) => ({ name: `sasha-${name}`, definition: at(sasha, "service") }));

  return [
    ...enabled("esp").map((esp) => ({
      name: nameOf(esp, textOf(at(esp, "application")) || "an ESP"),
      definition: at(esp, "service"),
      hasLogin: asksForLogin(esp),
    })),
    ...enabled("roxie")
      .flatMap((roxie) => entries(at(roxie, "services")))
      .filter((service) => at(service, "servicePort") !== 0)
      .map((definition) => ({ name: nameOf(definition, "roxie"), definition })),
    ...enabled("dafilesrv").map((server) => ({ name: nameOf(server, "dafilesrv"), definition: at(server, "service") })),
    ...enabled("dali").flatMap((dali) => {
      const service = at(dali, "service");
      const definition = service === UNKNOWN ? service : { visibility: "cluster", ...mapOf(service) };
      return [{ name: nameOf(dali, "dali"), definition }, ...sashas(at(dali, "services"))];
    }),
    ...sashas(at(values, "sasha")),
  ];
}

function whyServiceOpen(service: unknown, visibilities: unknown, breadth: Breadth): string | undefined {
  const name = at(service, "visibility");
  if (name === undefined) return undefined;
  const visibility = name === UNKNOWN ? UNKNOWN : at(visibilities, textOf(name));
  const type = at(visibility, "type");
  if (type === UNKNOWN) return "its visibility is not known at preview";
  // The nodes have no public address, so only a load balancer leads in.
  if (type !== "LoadBalancer") return undefined;

  // What a service states wins over its visibility, even an empty list.
  const stated = (...path: string[]): unknown => {
    const own = at(service, ...path);
    return own === undefined ? at(visibility, ...path) : own;
  };
  const sourceRanges = stated("loadBalancerSourceRanges");
  return whyLoadBalancerOpen({ sourceRanges, annotation: (key) => stated("annotations", key) }, breadth);
}
