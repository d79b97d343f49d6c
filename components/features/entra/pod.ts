// The pod in which oauth2-proxy runs.
import { join } from "node:path";
import type { input } from "@pulumi/kubernetes/types";
import type * as pulumi from "@pulumi/pulumi";
import { certificateSecret, ECLWATCH_POD_PORT } from "../../chart/endpoints";
import { placementOn } from "../../chart/placements";
import { SECRETS } from "../../chart/secret-names";
import { podScript } from "../../scripts/files";
import { whenKnown } from "../../shared/inputs";
import type { ProxiedRelease } from "./args";
import { IN_POD } from "./proxy-config";
import { OAUTH2_PROXY_IMAGE } from "./settings";
import { PROXY, PROXY_LABELS, PROXY_POD } from "./values";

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
