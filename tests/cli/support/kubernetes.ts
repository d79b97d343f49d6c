// The Kubernetes API's pods and Secrets, and any other object by its path.
import type { ObjectStore } from "./object-store";
import { certificate, type Reply, type Request, Server } from "./server";

export const CLUSTER_TOKEN = "cluster-token";

export function refusal(code: number, message: string): Reply {
  return { status: code, headers: { "retry-after": "0" }, body: { kind: "Status", status: "Failure", message, code } };
}

export class Kubernetes extends Server {
  pods: Record<string, object> = { dali: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] } };
  /** What a pod has in its metadata besides its name. */
  metadata: Record<string, object> = {};
  /** Certificates, by the name of their Secret. */
  secrets: Record<string, string> = {};
  objects: Record<string, object> = {
    "/apis/batch/v1/namespaces/hpcc/jobs": { items: [] },
    "/apis/apps/v1/namespaces/hpcc/deployments": { items: [] },
    "/apis/apps/v1/namespaces/hpcc/statefulsets": { items: [] },
  };
  /** If set, it answers for each namespace's objects but the Secrets, and they can be changed. */
  store?: ObjectStore;

  constructor() {
    super(certificate("kubernetes"));
  }

  /** The program's own kubeconfig, turned towards this server. */
  kubeconfigFrom(original: string) {
    const config = JSON.parse(original);
    config.clusters[0].cluster = { server: this.url, "certificate-authority-data": btoa(this.identity.cert) };
    return JSON.stringify(config);
  }

  protected answer(request: Request): Reply {
    const { url, headers } = request;
    if (headers.authorization !== `Bearer ${CLUSTER_TOKEN}`) return refusal(401, "Unauthorized");
    const stored = url.pathname.includes("/secrets/") ? undefined : this.store?.answer(request);
    if (stored) return stored;
    if (url.pathname === "/api/v1/pods") {
      const pods = Object.entries(this.pods).map(([name, status]) => ({
        metadata: { name, namespace: "hpcc", ...this.metadata[name] },
        status,
      }));
      return { body: { items: pods } };
    }
    if (url.pathname in this.objects) return { body: this.objects[url.pathname] };
    const pem = this.secrets[url.pathname.replace("/api/v1/namespaces/hpcc/secrets/", "")];
    return pem
      ? { body: { data: { "tls.crt": btoa(pem), "tls.key": btoa("key") } } }
      : refusal(404, "secret not found");
  }
}
