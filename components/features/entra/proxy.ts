// Sign-in with Microsoft Entra: oauth2-proxy takes ECL Watch's place behind the load balancer.
import { createHmac } from "node:crypto";
import { join } from "node:path";
import { Deployment } from "@pulumi/kubernetes/apps/v1";
import { Secret, Service, ServiceAccount } from "@pulumi/kubernetes/core/v1";
import { NetworkPolicy } from "@pulumi/kubernetes/networking/v1";
import type { input } from "@pulumi/kubernetes/types";
import * as pulumi from "@pulumi/pulumi";
import { RandomPassword } from "@pulumi/random";
import { certificateSecret, ECLWATCH_POD_PORT } from "../../chart/endpoints";
import { placementOn } from "../../chart/placements";
import { SECRETS } from "../../chart/secret-names";
import { BEHIND_PROXY } from "../../chart/services";
import type { NodePool } from "../../nodes/pools";
import { podScript } from "../../scripts/files";
import type { NamespaceContext } from "../../shared/in-cluster";
import { whenKnown } from "../../shared/inputs";
import { digestOf } from "../../shared/script";
import type { EntraApplication, EntraSignIn } from "./application";
import { GROUPS_ANNOTATION, IN_POD, proxyArguments, proxyConfig } from "./proxy-config";
import { OAUTH2_PROXY_IMAGE } from "./settings";
import { PROXY, PROXY_LABELS, PROXY_POD } from "./values";

/** What the proxy takes from the release that it stands in front of. */
export interface ProxiedRelease {
  /** ECL Watch's URL. */
  readonly url: pulumi.Output<string>;
  /** ECL Watch's name in the chart. */
  readonly server: pulumi.Input<string>;
  readonly htpasswd: pulumi.Input<string>;
  readonly hasOwnCertificate: boolean;
  readonly hasPullSecret: boolean;
  readonly pools?: pulumi.Input<readonly NodePool[]>;
  /** What must come first: the release, with ECL Watch started and its certificate signed. */
  readonly running: pulumi.Resource;
}

export function createEntraProxy(
  context: NamespaceContext,
  { groups, image, clientId }: EntraSignIn & Pick<EntraApplication, "clientId">,
  release: ProxiedRelease,
): void {
  const { name, parent, namespace, kubernetes } = context;
  const { url, htpasswd, running } = release;
  const spec = pulumi.output({ clientId, groups, url, namespace });
  const seed = new RandomPassword(`${name}-cookie-seed`, { length: 32, special: false }, { parent });
  // A password can open a session too, which must end with it. So other logins give another key.
  const cookieSecret = pulumi
    .all([seed.result, htpasswd])
    .apply(([key, logins]) => createHmac("sha256", key).update(logins).digest("base64url"));
  const stringData = { "config.yaml": spec.apply(proxyConfig), "cookie-secret": pulumi.secret(cookieSecret) };
  const metadata = { name: PROXY, namespace };
  const needs = [
    new Secret(`${name}-proxy`, { metadata, stringData }, kubernetes),
    new ServiceAccount(
      `${name}-proxy`,
      {
        metadata: { ...metadata, annotations: { "azure.workload.identity/client-id": clientId } },
        automountServiceAccountToken: false,
      },
      kubernetes,
    ),
    ...connectProxy(context, running),
  ];
  const template = proxyPod(release, {
    image,
    proxyArguments: spec.apply(proxyArguments),
    revision: pulumi.unsecret(digestOf(stringData)),
  });
  new Deployment(
    `${name}-proxy`,
    // The next update reads the groups from the state, to say who loses the sign-in.
    {
      metadata: { ...metadata, annotations: { [GROUPS_ANNOTATION]: spec.groups.apply((ids) => ids.join()) } },
      spec: { replicas: 1, selector: { matchLabels: PROXY_LABELS }, template },
    },
    { ...kubernetes, dependsOn: needs },
  );
}

const SERVED = "/scratch/served.crt";
/** The image has no user of its own. */
const NOBODY = 65534;

export interface ProxyPod {
  readonly image?: pulumi.Input<string>;
  readonly proxyArguments: pulumi.Input<string[]>;
  /** Changes whenever the proxy must start again. */
  readonly revision: pulumi.Input<string>;
}

export function proxyPod(
  { server, pools, hasOwnCertificate, hasPullSecret }: ProxiedRelease,
  { image = OAUTH2_PROXY_IMAGE, proxyArguments, revision }: ProxyPod,
): pulumi.Input<input.core.v1.PodTemplateSpec> {
  const memory = `${PROXY_POD.memoryMiB}Mi`;
  const start = podScript(join(__dirname, "scripts", "start-proxy.sh"), { CERTIFICATE: IN_POD.certificate, SERVED });
  const container = {
    name: "oauth2-proxy",
    image,
    command: ["sh", "-c", start, "sh"],
    args: proxyArguments,
    livenessProbe: { exec: { command: ["cmp", IN_POD.certificate, SERVED] }, failureThreshold: 2, timeoutSeconds: 5 },
    readinessProbe: { httpGet: { scheme: "HTTPS", port: ECLWATCH_POD_PORT, path: "/ping" }, periodSeconds: 5 },
    env: [{ name: "OAUTH2_PROXY_COOKIE_SECRET", valueFrom: { secretKeyRef: { name: PROXY, key: "cookie-secret" } } }],
    resources: { requests: { cpu: `${PROXY_POD.milliCpu}m`, memory }, limits: { memory } },
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ["ALL"] } },
    volumeMounts: ["config", "tls", "login", "scratch"].map((name) => ({ name, mountPath: `/${name}` })),
  };
  return {
    metadata: {
      labels: { ...PROXY_LABELS, server, "azure.workload.identity/use": "true" },
      annotations: { "hpcc-aks/revision": revision, "cluster-autoscaler.kubernetes.io/safe-to-evict": "true" },
    },
    spec: whenKnown(pools ?? [], (known) => ({
      ...placementOn(known, "services"),
      serviceAccountName: PROXY,
      // The kubelet sends a login only to the registry that it is for.
      imagePullSecrets: hasPullSecret ? [{ name: SECRETS.registry }] : undefined,
      securityContext: {
        runAsUser: NOBODY,
        runAsGroup: NOBODY,
        runAsNonRoot: true,
        seccompProfile: { type: "RuntimeDefault" },
      },
      containers: [container],
      volumes: [
        { name: "config", secret: { secretName: PROXY } },
        {
          name: "tls",
          secret: { secretName: whenKnown(server, (known) => certificateSecret("eclwatch", known, hasOwnCertificate)) },
        },
        { name: "login", secret: { secretName: SECRETS.login } },
        { name: "scratch", emptyDir: {} },
      ],
    })),
  };
}

/** The chart denies all traffic that no policy admits. The load balancer keeps the allow-list. */
export function connectProxy(
  { name, namespace, kubernetes }: NamespaceContext,
  release: pulumi.Resource,
): pulumi.Resource[] {
  const [proxy, eclwatch] = [{ matchLabels: PROXY_LABELS }, { matchLabels: { server: BEHIND_PROXY } }];
  const ports = [{ port: ECLWATCH_POD_PORT }];
  return [
    new NetworkPolicy(
      `${name}-proxy-policy`,
      {
        metadata: { name: PROXY, namespace },
        spec: {
          podSelector: proxy,
          policyTypes: ["Ingress", "Egress"],
          ingress: [{ ports }],
          // Microsoft Entra and Graph have no fixed addresses.
          egress: [
            { to: [{ podSelector: eclwatch }], ports },
            { ports: [{ port: 443 }, { port: 53 }, { port: 53, protocol: "UDP" }] },
          ],
        },
      },
      kubernetes,
    ),
    new NetworkPolicy(
      `${name}-upstream-policy`,
      {
        metadata: { name: BEHIND_PROXY, namespace },
        spec: { podSelector: eclwatch, ingress: [{ from: [{ podSelector: proxy }], ports }] },
      },
      kubernetes,
    ),
    new Service(
      `${name}-upstream`,
      { metadata: { name: BEHIND_PROXY, namespace }, spec: { selector: eclwatch.matchLabels, ports } },
      // Pulumi waits for a Service's pods.
      { ...kubernetes, dependsOn: release },
    ),
  ];
}
