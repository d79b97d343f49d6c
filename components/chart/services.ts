// The Services that the chart makes, as its template `hpcc.addService` works them out.
import { isMap } from "../util/maps";
import { at, countOr, entries, type Entry, listAt, mapAt, sashaServices, text, type Values } from "./reading";

export interface Service {
  /** The component behind it. */
  readonly owner: Entry;
  readonly path: string;
  readonly visibility: string;
  /** Undefined if `global.visibilities` lacks the visibility. */
  readonly type?: string;
  readonly port: number;
  readonly annotations: Values;
  /** The chart reads an empty list as "everyone". */
  readonly ranges: readonly string[];
  /** Whether a network policy lets anyone in. */
  readonly admits: boolean;
  readonly login: boolean;
}

export function servicesOf(root: Entry): Service[] {
  const service = (
    owner: Entry,
    login = false,
    own = at(owner.values, "service"),
    path = `${owner.path}.service`,
  ): Service[] => {
    if (!isMap(own) || countOr(own.servicePort, 0) === 0) return [];
    const visibility = text(own.visibility);
    const shared = mapAt(root.values, "global", "visibilities", visibility);
    const source = (key: string): Values => (key in own ? own : shared);
    const made: Service = {
      owner,
      path,
      visibility,
      type: "visibility" in own ? (shared.type === undefined ? undefined : text(shared.type)) : "ClusterIP",
      port: countOr(own.servicePort, 0),
      annotations: { ...mapAt(shared, "annotations"), ...mapAt(own, "annotations") },
      ranges: listAt(source("loadBalancerSourceRanges"), "loadBalancerSourceRanges").map(text),
      admits: listAt(source("ingress"), "ingress").length > 0,
      login,
    };
    return [made];
  };
  // Dali's own visibility counts only beside a dafilesrv for direct access.
  const foreignAccess = entries(root, "dafilesrv").some(({ values }) => values.application === "directio");
  const daliService = ({ values }: Entry): Values => ({
    servicePort: 7070,
    visibility: "cluster",
    ...mapAt(values, "service"),
    ...(!foreignAccess && { visibility: "cluster" }),
  });
  return [
    ...entries(root, "esp").flatMap((esp) =>
      service(esp, hasLogin(esp.values) || asksForCertificates(root, esp.values)),
    ),
    ...entries(root, "roxie").flatMap((roxie) =>
      listAt(roxie.values, "services").flatMap((own) =>
        service(roxie, asksForCertificates(root, own), own, `${roxie.path}.services.${text(at(own, "name"))}`),
      ),
    ),
    ...entries(root, "dafilesrv").flatMap((server) => service(server)),
    ...entries(root, "dali").flatMap((dali) => [
      ...service(dali, false, daliService(dali)),
      ...sashaServices(dali, "services").flatMap((sasha) => service(sasha)),
    ]),
    ...sashaServices(root, "sasha").flatMap((sasha) => service(sasha)),
  ];
}

/** A service that admits only named clients' certificates needs no other login. */
function asksForCertificates(root: Entry, own: unknown): boolean {
  const clients = [...listAt(own, "remoteClients"), ...listAt(own, "trustClients")];
  return clients.length > 0 && at(own, "tls") !== false && issuerIsOn(root, "remote");
}

export function issuerIsOn({ values }: Entry, name: string): boolean {
  const issuer = at(values, "certificates", "issuers", name);
  return at(values, "certificates", "enabled") === true && isMap(issuer) && issuer.enabled !== false;
}

/**
 * The chart's Service leads to the pods whose label `server` is the ESP's name. With this value in its place, ECL Watch's
 * pod leaves the load balancer, and the proxy's pod takes the name. The Service stays as it is.
 */
export const BEHIND_PROXY = "eclwatch-behind-entra-proxy";

/** Whether an ESP's Service leads to the proxy, and not to the ESP. */
export function isBehindProxy(esp: unknown): boolean {
  return isMap(esp) && isMap(esp.labels) && esp.labels.server === BEHIND_PROXY;
}

/** Whether a caller of an ESP's Service is asked who they are. Any method but LDAP names its manager under `authNZ`. */
export function hasLogin(esp: unknown): boolean {
  if (!isMap(esp)) return false;
  const { auth, authNZ } = esp;
  const hasManager = typeof auth === "string" && auth !== "none" && isMap(authNZ) && isMap(authNZ[auth]);
  return isBehindProxy(esp) || auth === "ldap" || hasManager;
}
