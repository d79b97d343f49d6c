// Sign-in with Microsoft Entra: oauth2-proxy takes ECL Watch's place behind the load balancer.
import { createHmac } from "node:crypto";
import { Deployment } from "@pulumi/kubernetes/apps/v1";
import { Secret, ServiceAccount } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { RandomPassword } from "@pulumi/random";
import { certificateSecret } from "../../chart/endpoints";
import { GROUPS_ANNOTATION, proxyArguments, proxyConfig } from "./proxy-config";
import { PROXY, PROXY_LABELS } from "../logins/values";
import { whenKnown } from "../../shared/inputs";
import { digestOf } from "../../shared/script";
import type { EntraSignIn, ReleaseContext } from "../../hpcc/args";
import type { Endpoints } from "../../hpcc/endpoints";
import type { EntraApplication } from "./application";
import { connectProxy } from "./network";
import { proxyPod } from "./pod";

/** @param running What must come first: the release, with ECL Watch started and its certificate signed. */
export function createEntraProxy(
  context: ReleaseContext,
  { groups, clientId }: Pick<EntraSignIn, "groups"> & Pick<EntraApplication, "clientId">,
  { urls, services }: Endpoints,
  htpasswd: pulumi.Input<string>,
  running: pulumi.Resource,
): void {
  const { name, parent, namespace, kubernetes, args } = context;
  const spec = pulumi.output({ clientId, groups, url: urls.eclwatch, namespace });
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
  const { name: server } = services.eclwatch;
  const template = proxyPod(args, {
    server,
    certificateSecret: whenKnown(server, (known) =>
      certificateSecret("eclwatch", known, args.certificate !== undefined),
    ),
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
