import type { Values } from "../../chart/reading";
import { BEHIND_PROXY } from "../../chart/services";
import type { Size } from "../../nodes/pod-sizes";

export const PROXY = "eclwatch-microsoft-entra-proxy";

export const PROXY_LABELS = { "app.kubernetes.io/name": PROXY };

/** For ECL Watch's entry of `esp`. The proxy asks for the login, and ECL Watch admits nothing but the proxy. */
export const BEHIND_PROXY_VALUES: Values = {
  auth: "none",
  labels: { server: BEHIND_PROXY },
  // An old pod keeps the load balancer's label, and would read the new config, with no login, if its container restarted.
  service: { ingress: [{ from: [{ podSelector: { matchLabels: PROXY_LABELS } }] }] },
};

export const PROXY_POD: Size = { milliCpu: 50, memoryMiB: 128 };
