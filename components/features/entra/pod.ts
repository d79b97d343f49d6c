// The pod in which oauth2-proxy runs.
import { join } from "node:path";
import type { input } from "@pulumi/kubernetes/types";
import type * as pulumi from "@pulumi/pulumi";
import { ECLWATCH_POD_PORT } from "../../chart/endpoints";
import { placementOn } from "../../chart/placements";
import { OAUTH2_PROXY_IMAGE } from "../../chart/versions";
import { podScript } from "../../scripts/files";
import type { HpccReleaseArgs } from "../../hpcc/args";
import { SECRETS } from "../../hpcc/values/spec";
import { whenKnown } from "../../shared/inputs";
import { PROXY, PROXY_LABELS } from "../logins/values";
import { ENTRA_PROXY_POD } from "./pod-size";
import { IN_POD } from "./proxy-config";

const SERVED = "/scratch/served.crt";
/** The image has no user of its own. */
const NOBODY = 65534;

export interface ProxyPod {
  /** ECL Watch's name in the chart. */
  readonly server: pulumi.Input<string>;
  readonly certificateSecret: pulumi.Input<string>;
  readonly proxyArguments: pulumi.Input<string[]>;
  /** Changes whenever the proxy must start again. */
  readonly revision: pulumi.Input<string>;
}

export function proxyPod(
  { entra, pools, image }: HpccReleaseArgs,
  { server, certificateSecret, proxyArguments, revision }: ProxyPod,
): pulumi.Input<input.core.v1.PodTemplateSpec> {
  const memory = `${ENTRA_PROXY_POD.memoryMiB}Mi`;
  const start = podScript(join(__dirname, "scripts", "start-proxy.sh"), { CERTIFICATE: IN_POD.certificate, SERVED });
  const container = {
    name: "oauth2-proxy",
    image: entra?.image ?? OAUTH2_PROXY_IMAGE,
    command: ["sh", "-c", start, "sh"],
    args: proxyArguments,
    livenessProbe: { exec: { command: ["cmp", IN_POD.certificate, SERVED] }, failureThreshold: 2, timeoutSeconds: 5 },
    readinessProbe: { httpGet: { scheme: "HTTPS", port: ECLWATCH_POD_PORT, path: "/ping" }, periodSeconds: 5 },
    env: [{ name: "OAUTH2_PROXY_COOKIE_SECRET", valueFrom: { secretKeyRef: { name: PROXY, key: "cookie-secret" } } }],
    resources: { requests: { cpu: `${ENTRA_PROXY_POD.milliCpu}m`, memory }, limits: { memory } },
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
      imagePullSecrets: image?.credentials && [{ name: SECRETS.registry }],
      securityContext: {
        runAsUser: NOBODY,
        runAsGroup: NOBODY,
        runAsNonRoot: true,
        seccompProfile: { type: "RuntimeDefault" },
      },
      containers: [container],
      volumes: [
        { name: "config", secret: { secretName: PROXY } },
        { name: "tls", secret: { secretName: certificateSecret } },
        { name: "login", secret: { secretName: SECRETS.login } },
        { name: "scratch", emptyDir: {} },
      ],
    })),
  };
}
