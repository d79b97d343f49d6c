import { CustomResource } from "@pulumi/kubernetes/apiextensions";
import * as pulumi from "@pulumi/pulumi";
import { authoritySecret, INTERNAL_AUTHORITIES } from "../../chart/reading";
import type { ReleaseContext } from "../../hpcc/args";

const TEN_YEARS = "87600h";

/** The certificate authorities that the chart's own issuers sign with. */
export function createAuthorities({ name, namespace, kubernetes, args }: ReleaseContext): pulumi.Resource[] {
  if (args.internalTls !== true) return [];
  if (args.tlsIssuer === undefined) throw new Error("internalTls needs tlsIssuer, and cert-manager on the cluster.");
  // By way of tlsIssuer, so as to wait for cert-manager.
  const issuerRef = { kind: "ClusterIssuer", name: pulumi.output(args.tlsIssuer).apply(() => "selfsigned") };
  return INTERNAL_AUTHORITIES.map(
    (authority) =>
      new CustomResource(
        `${name}-${authority}-authority`,
        {
          apiVersion: "cert-manager.io/v1",
          kind: "Certificate",
          // The chart refuses to install until the Secret exists.
          metadata: {
            name: `hpcc-${authority}-authority`,
            namespace,
            annotations: { "pulumi.com/waitFor": "condition=Ready" },
          },
          spec: {
            isCA: true,
            commonName: `HPCC ${authority} authority`,
            secretName: authoritySecret(authority),
            duration: TEN_YEARS,
            // With a new key, certificates signed before a renewal and after it would not trust each other.
            privateKey: { algorithm: "RSA", size: 4096, rotationPolicy: "Never" },
            issuerRef,
          },
        },
        kubernetes,
      ),
  );
}
