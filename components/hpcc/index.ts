import { createRequire } from "node:module";
import type { RecordSet } from "@pulumi/azure-native/dns";
import type { PublicIPAddress } from "@pulumi/azure-native/network";
import { Namespace, type PersistentVolumeClaim } from "@pulumi/kubernetes/core/v1";
import { Release } from "@pulumi/kubernetes/helm/v3/release";
import { PodDisruptionBudget } from "@pulumi/kubernetes/policy/v1";
import * as pulumi from "@pulumi/pulumi";
import { mergeValues } from "../chart/merge";
import { QUERY_PODS, roxiePodSelector } from "../chart/placements";
import type { Values } from "../chart/reading";
import { SECRETS } from "../chart/secret-names";
import { chartAt } from "../chart/source";
import { HPCC_REPOSITORY, NEWEST_HPCC } from "../chart/versions";
import { createAuthorities, createOwnCertificate } from "../features/certificates/secrets";
import { createDetachedState } from "../features/detached-queries/secret";
import { confineEcl } from "../features/ecl/confinement";
import { createEclSecrets, createLibraryKeySecret } from "../features/ecl/secrets";
import { type EntraApplication, registerApplication } from "../features/entra/application";
import { chartPlaneHoldings } from "../features/helm-values/holdings";
import { createLdapLogin } from "../features/ldap/secret";
import { createPasswordLogin, endOldSessions, type LoginSecrets } from "../features/logins/secret";
import { createLogSearchSecret } from "../features/monitoring/secret";
import { createPullSecret } from "../features/registry/pull-rights";
import type { Sharing } from "../features/sharing/resources";
import { createRemoteSecrets } from "../features/sharing/secrets";
import { queryReplicas } from "../nodes/pod-sizes";
import { DEFAULT_NAMESPACE } from "../settings/general";
import { nameSuffix } from "../shared/azure/resource-group";
import { guarded, type Options } from "../shared/guard-component";
import { inCluster } from "../shared/in-cluster";
import { whenListed } from "../shared/inputs";
import { createClaims } from "../storage/volumes";
import { mapValues } from "../util/values";
import type { HpccReleaseArgs, ReleaseContext } from "./args";
import { createEndpoints } from "./endpoints";
import { claimHoldings } from "./holdings";
import { releaseValues } from "./release-values";
import { prepareForRelease, stopAndResume } from "./steps";

const TYPE = "hpcc:azure:HpccRelease";
/** Pulling the images and proving a name through DNS can take far longer than Helm's five minutes. */
const INSTALL_SECONDS = 1200;

/** For the resources of a feature that is off by default, so that the previews of other stacks load none of them. */
const load = createRequire(__filename);

/** HPCC Systems itself: its volumes, login, addresses and Helm release. */
export class HpccRelease extends pulumi.ComponentResource {
  /** ECL Watch, which is also what the ECL IDE and `ecl` connect to. */
  readonly eclwatchUrl: pulumi.Output<string>;
  /** The query service. Absent without Roxie. */
  readonly roxieUrl?: pulumi.Output<string>;
  /** The generated password, or that of the directory's account. */
  readonly adminPassword?: pulumi.Output<string>;
  /** Only with `entra`. */
  readonly entraApplication?: EntraApplication;
  /**
   * By the names of `readers`. It is secret.
   *
   * @internal
   */
  readonly fileGrants?: pulumi.Output<Record<string, string>>;
  /** The namespace's name, known once it exists. */
  readonly namespace: pulumi.Output<string>;
  /** The Helm release. */
  readonly release: Release;
  /** The planes' claims, by their names in Kubernetes, such as `hpcc-mydropzone`. */
  readonly claims: Readonly<Record<string, PersistentVolumeClaim>>;
  /** ECL Watch's, then any query service's and file service's. Empty with `internalAddress`. */
  readonly publicAddresses: readonly PublicIPAddress[];
  /** In the same order. Empty without `dnsZone`. */
  readonly dnsRecords: readonly RecordSet[];

  constructor(name: string, args: HpccReleaseArgs, opts?: pulumi.ComponentResourceOptions) {
    super(TYPE, name, {}, guardRelease(name, args, opts));
    const { namespace: namespaceName = DEFAULT_NAMESPACE, chart = chartAt(HPCC_REPOSITORY, NEWEST_HPCC) } = args;
    const kubernetes = inCluster(args.cluster, this);
    const namespace =
      namespaceName === "default"
        ? pulumi.output(namespaceName)
        : new Namespace(`${name}-namespace`, { metadata: { name: namespaceName } }, kubernetes).metadata.name;
    const suffix = nameSuffix(name, this, args.protectUrls === true ? true : undefined);
    const context: ReleaseContext = { name, parent: this, args, suffix, namespaceName, namespace, kubernetes };

    const claims = createClaims(context);
    const login = createLogin(context);
    const endpoints = createEndpoints(context);
    const entra = args.entra && { ...args.entra, ...registerApplication(context, args.entra, endpoints.urls.eclwatch) };
    const sharing = endpoints.urls.files && openFileService(context, endpoints.urls.files);
    const values = releaseValues(args, chart.version, claims.devices, endpoints, sharing);
    const libraryKey = createLibraryKeySecret(context, args);
    const { waitFor = [], image, logSearch } = args;
    const { queries } = endpoints.services;
    const prerequisites = [
      ...waitFor,
      ...login.resources,
      ...endpoints.resources,
      // If Entra refuses these, ECL Watch must still be behind its load balancer.
      ...(entra?.resources ?? []),
      image?.credentials && createPullSecret(context, SECRETS.registry, image.root, image.credentials),
      logSearch && createLogSearchSecret(context, logSearch),
      createOwnCertificate(context, args),
      args.detachQueries === true && queries ? createDetachedState(context, queries.name) : undefined,
      ...createEclSecrets(context, args),
      ...createRemoteSecrets(context, args),
      sharing?.secret,
      ...confineEcl(context, args.values),
      libraryKey,
      ...createAuthorities(context, args),
    ].filter((resource) => resource !== undefined);
    const release = new Release(
      `${name}-release`,
      {
        name: "hpcc",
        namespace: claims.namespace,
        chart: chart.chart,
        version: chart.version,
        repositoryOpts: chart.repository === undefined ? undefined : { repo: chart.repository },
        values: args.secretValues === true ? withSecretSections(values, args.values ?? {}) : values,
        timeout: INSTALL_SECONDS,
        maxHistory: 10,
        // Lets an install take over from one that failed before Pulumi could record it.
        replace: true,
      },
      {
        ...kubernetes,
        // Two Dalis must never run on one store.
        deleteBeforeReplace: true,
        dependsOn: [...prerequisites, prepareForRelease(context, { chart, values, claims }, prerequisites)],
      },
    );
    createDisruptionBudgets(context);
    const running = stopAndResume(context, release, { chart, values, libraryKey });
    if (login.logins !== undefined) endOldSessions(context, login.logins, running);
    if (entra && login.htpasswd !== undefined) {
      const eclwatch = { url: endpoints.urls.eclwatch, server: endpoints.services.eclwatch.name, running };
      const { createEntraProxy } = load("../features/entra/proxy") as typeof import("../features/entra/proxy");
      createEntraProxy(context, { ...entra, ...entra.application }, { ...args, ...eclwatch, htpasswd: login.htpasswd });
    }

    this.eclwatchUrl = endpoints.urls.eclwatch;
    this.roxieUrl = endpoints.urls.queries;
    this.adminPassword = login.password;
    this.entraApplication = entra?.application;
    this.fileGrants = sharing?.grants;
    this.namespace = namespace;
    this.release = release;
    this.claims = claims.byName;
    this.publicAddresses = endpoints.addresses;
    this.dnsRecords = endpoints.records;
    this.registerOutputs({ eclwatchUrl: this.eclwatchUrl });
  }
}

function guardRelease(name: string, args: HpccReleaseArgs, opts: Options): Options {
  const { storage, namespace = DEFAULT_NAMESPACE, values = {} } = args;
  const planes = whenListed(values, (given) => mergeValues({ storage: { planes: [] } }, { storage: given.storage }));
  const wanted = {
    hpcc_namespace: ["namespace", namespace],
    helm_values: ["values", planes],
    storage_class: ["storage", "storageClass" in storage ? storage.storageClass : undefined],
  } as const;
  return guarded(name, args, opts, {
    wanted,
    holdings: (...given) => [...chartPlaneHoldings(...given), ...claimHoldings(...given)],
  });
}

function openFileService(context: ReleaseContext, url: pulumi.Output<string>): Sharing {
  const { shareFiles } = load("../features/sharing/resources") as typeof import("../features/sharing/resources");
  return shareFiles(context, context.args, url);
}

function createLogin(context: ReleaseContext): LoginSecrets {
  const { login, entra, queryHtpasswd, tlsIssuer } = context.args;
  if (entra && tlsIssuer === undefined)
    throw new Error("entra needs tlsIssuer: Microsoft Entra requires an HTTPS redirect URI.");
  if (login !== "none" && !("ldap" in login)) return createPasswordLogin(context, login, queryHtpasswd);
  if ((entra ?? queryHtpasswd) !== undefined)
    throw new Error("entra and queryHtpasswd need a login with a generated password or an htpasswd file.");
  return login === "none" ? { resources: [] } : createLdapLogin(context, login.ldap);
}

/** Makes each section that the user's values touch secret on its own, so that an unknown one does not hide the rest. */
function withSecretSections(values: pulumi.Input<Values>, theirs: pulumi.Input<Values>): pulumi.Input<Values> {
  const hide = (given: Values) => (all: Values) =>
    mapValues(all, (value, key) => (key in given ? pulumi.secret(value) : value));
  return whenListed(theirs, (given) => whenListed(values, hide(given)));
}

/** Keeps the protected suffix of the URLs in the state while `components` leaves out hpcc. */
export function keepUrls(name: string, opts: pulumi.ComponentResourceOptions): void {
  void nameSuffix(name, new pulumi.ComponentResource(TYPE, name, {}, opts), true);
}

/** A drain takes one pod at a time of a Roxie, and of the query service, so each keeps a replica. The chart has no such budget. */
function createDisruptionBudgets({ name, namespace, kubernetes, args: { roxies = [] } }: ReleaseContext): void {
  const groups = [
    ...roxies.map((roxie) => ({ ...roxie, selector: roxiePodSelector(roxie.name) })),
    // No Roxie's name is as long as this one.
    { name: "the-query-service", replicas: queryReplicas(roxies), selector: QUERY_PODS },
  ];
  for (const { name: group, selector } of groups.filter(({ replicas }) => replicas > 1)) {
    // A pod that is not ready serves no query, and must not hold up a node's upgrade.
    const spec = { selector, maxUnavailable: 1, unhealthyPodEvictionPolicy: "AlwaysAllow" };
    new PodDisruptionBudget(`${name}-${group}-budget`, { metadata: { name: group, namespace }, spec }, kubernetes);
  }
}
