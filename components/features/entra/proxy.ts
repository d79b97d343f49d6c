// Sign-in with Microsoft Entra: oauth2-proxy takes ECL Watch's place behind the load balancer.
import { createHmac } from "node:crypto";
import { Deployment } from "@pulumi/kubernetes/apps/v1";
import { Secret, ServiceAccount } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { RandomPassword } from "@pulumi/random";
import type { NamespaceContext } from "../../shared/in-cluster";
import { digestOf } from "../../shared/script";
import type { EntraApplication } from "./application";
import type { EntraSignIn, ProxiedRelease } from "./args";
import { connectProxy } from "./network";
import { proxyPod } from "./pod";
import { GROUPS_ANNOTATION, proxyArguments, proxyConfig } from "./proxy-config";
import { PROXY, PROXY_LABELS } from "./values";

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
