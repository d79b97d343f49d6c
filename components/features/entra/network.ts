// The way from the proxy to ECL Watch, which no other pod may take.
import { Service } from "@pulumi/kubernetes/core/v1";
import { NetworkPolicy } from "@pulumi/kubernetes/networking/v1";
import type * as pulumi from "@pulumi/pulumi";
import { ECLWATCH_POD_PORT } from "../../chart/endpoints";
import { BEHIND_PROXY } from "../../chart/services";
import type { NamespaceContext } from "../../shared/in-cluster";
import { PROXY, PROXY_LABELS } from "./values";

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
