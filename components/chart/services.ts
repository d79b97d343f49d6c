// The Services that the chart makes, as its template `hpcc.addService` works them out, and the queues of its Roxies.
import { isMap } from "../util/values";
import {
  at,
  countOr,
  entries,
  type Entry,
  itemsAt,
  listAt,
  mapAt,
  sashaServices,
  text,
  UNKNOWN,
  type Values,
} from "./reading";

export interface Service {
  /** Its name in Kubernetes, or an empty string if that is not known. */
  readonly name: string;
  /** The component behind it. */
  readonly owner: Entry;
  readonly path: string;
  readonly visibility: string;
  /** Undefined if `global.visibilities` lacks the visibility. */
  readonly type?: string | typeof UNKNOWN;
  readonly port: number;
  readonly annotations: Values;
  /** The chart reads an empty list as "everyone". */
  readonly ranges: readonly string[];
  /** Whether a network policy lets anyone in. */
  readonly admits: boolean;
  /** Whether callers must sign in, or show a client certificate. */
  readonly login: boolean;
  /** A value as it was given, which may be UNKNOWN: the service's own, even an empty list, or else its visibility's. */
  readonly given: (...path: string[]) => unknown;
}

/** @param root Values that have been merged over the chart's defaults. */
export function listServices(root: Entry): Service[] {
  const service = (
    owner: Entry,
    { name = owner.name, login = false, own = at(owner.values, "service"), path = `${owner.path}.service` } = {},
  ): Service[] => {
    const port = at(own, "servicePort");
    if (port !== UNKNOWN && countOr(port, 0) === 0) return [];
    const visibility = at(own, "visibility");
    const shared = visibility === UNKNOWN ? UNKNOWN : at(root.values, "global", "visibilities", text(visibility));
    const given = (...keys: string[]): unknown => at(at(own, ...keys) === undefined ? shared : own, ...keys);
    const type = visibility === undefined ? "ClusterIP" : at(shared, "type");
    const made: Service = {
      name,
      owner,
      path,
      visibility: text(visibility),
      type: type === UNKNOWN ? UNKNOWN : text(type) || undefined,
      port: countOr(port, 0),
      annotations: { ...mapAt(shared, "annotations"), ...mapAt(own, "annotations") },
      ranges: listAt(given("loadBalancerSourceRanges")).map(text),
      admits: listAt(given("ingress")).length > 0,
      login,
      given,
    };
    return [made];
  };
  const sashas = (parent: Entry, key: string): Service[] =>
    sashaServices(parent, key).flatMap((sasha) => service(sasha, { name: `sasha-${sasha.name}` }));
  return [
    ...entries(root, "esp").flatMap((esp) => service(esp, { login: espHasLogin(root, esp.values) })),
    ...entries(root, "roxie").flatMap((roxie) =>
      itemsAt(roxie.values, "services").flatMap((own) => {
        const name = text(at(own, "name"));
        const path = `${roxie.path}.services.${name}`;
        return service(roxie, { name, own, path, login: roxieHasLogin(root, roxie, own) });
      }),
    ),
    ...entries(root, "dafilesrv").flatMap((server) => service(server)),
    ...entries(root, "dali").flatMap((dali) => [
      ...service(dali, { own: daliService(root, dali) }),
      ...sashas(dali, "services"),
    ]),
    ...sashas(root, "sasha"),
  ];
}

/** The chart ignores Dali's own visibility unless a dafilesrv offers direct access: `hpcc.isForeignAccessConfigured`. */
function daliService(root: Entry, { values }: Entry): unknown {
  const directAccess = entries(root, "dafilesrv").some(
    ({ values: { application } }) => application === "directio" || application === UNKNOWN,
  );
  if (directAccess && values.service === UNKNOWN) return UNKNOWN;
  const own = mapAt(values, "service");
  const visibility =
    directAccess && (own.visibility === UNKNOWN || text(own.visibility) !== "") ? own.visibility : "cluster";
  return { ...own, servicePort: countOr(own.servicePort, 7070), visibility };
}

/** Whether a service lists the clients that it trusts, and has an authority for them: its own, or the issuer's. */
function listsClients(root: Entry, service: unknown, hasOwnAuthority = false): boolean {
  const isListed = [...listAt(service, "remoteClients"), ...listAt(service, "trustClients")].length > 0;
  return isListed && (hasOwnAuthority || issuerIsOn(root, "remote"));
}

/** An ESP checks its clients' certificates unless its TLS is off. Any login but LDAP names its manager under `authNZ`. */
function espHasLogin(root: Entry, esp: Values): boolean {
  const { auth, authNZ, tls = true } = esp;
  const hasManager = typeof auth === "string" && auth !== "none" && isMap(at(authNZ, auth));
  // Unless `tls` is given, the chart sets it to whether the issuer is on.
  const hasOwnAuthority =
    esp.tls === true && text(esp.certificate) !== "" && at(root.values, "certificates", "enabled") === true;
  const checksClients = tls === true && listsClients(root, esp, hasOwnAuthority);
  return isBehindProxy(esp) || auth === "ldap" || hasManager || checksClients;
}

/**
 * Roxie has no login but client certificates. `hpcc.addTLSServiceEntries` leaves out the list of trusted clients if the
 * service sets `tls` to anything, or the Roxie has its own `certificate`.
 */
function roxieHasLogin(root: Entry, roxie: Entry, service: unknown): boolean {
  return at(service, "tls") === undefined && roxie.values.certificate === undefined && listsClients(root, service);
}

export function issuerIsOn({ values }: Entry, name: string): boolean {
  const issuer = at(values, "certificates", "issuers", name);
  const isOn = isMap(issuer) && issuer.enabled !== false && issuer.enabled !== UNKNOWN;
  return isOn && at(values, "certificates", "enabled") === true;
}

/**
 * The chart's Service leads to the pods whose label `server` is the ESP's name. With this value in its place, ECL Watch's
 * pod leaves the load balancer, and the proxy's pod takes the name. The Service stays as it is.
 */
export const BEHIND_PROXY = "eclwatch-behind-entra-proxy";

/** Whether an ESP's Service leads to the proxy, and not to the ESP. */
export function isBehindProxy(esp: unknown): boolean {
  return at(esp, "labels", "server") === BEHIND_PROXY;
}

/** What each engine's config says of each Roxie: `hpcc.generateConfigMapQueues` in templates/_helpers.tpl. */
export function roxieQueues(root: Entry): unknown[][] {
  const keys = ["name", "architecture", "prefix", "ldapUser", "dataPlane", "directAccessPlanes"];
  return entries(root, "roxie").map(({ values }) => keys.map((key) => values[key]));
}
