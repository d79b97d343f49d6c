import { CustomResource } from "@pulumi/kubernetes/apiextensions";
import { Secret } from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { OWN_CERTIFICATE_SECRET } from "../../chart/endpoints";
import { authoritySecret, INTERNAL_AUTHORITIES } from "../../chart/reading";
import type { NamespaceContext } from "../../shared/in-cluster";

export interface CertificateArgs {
  /** A cert-manager ClusterIssuer. Without one, the endpoints and their passwords travel as plain HTTP. */
  readonly tlsIssuer?: pulumi.Input<string>;
  /** The endpoints offer this in place of what `tlsIssuer` signs. Unlike the one that `deploy` takes, it is not checked. */
  readonly certificate?: {
    /** In PEM: the endpoints' certificate, then those of the authorities between it and the root. */
    readonly chain: pulumi.Input<string>;
    /** In PEM, with no passphrase. It is kept secret. */
    readonly privateKey: pulumi.Input<string>;
  };
  /**
   * TLS for HPCC's internal web services and within Roxie. Traffic to Dali and within Thor stays unencrypted.
   * It needs `tlsIssuer`, and a ClusterIssuer named `selfsigned`.
   */
  readonly internalTls?: boolean;
}

const TEN_YEARS = "87600h";

/** The certificate authorities that the chart's own issuers sign with. */
export function createAuthorities(
  { name, namespace, kubernetes }: NamespaceContext,
  args: CertificateArgs,
): pulumi.Resource[] {
  if (args.internalTls !== true) return [];
  if (args.tlsIssuer === undefined) throw new Error("internalTls needs tlsIssuer, and cert-manager on the cluster.");
  // The name depends on tlsIssuer, so that the certificates wait for cert-manager.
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

export function createOwnCertificate(
  { name, namespace, kubernetes }: NamespaceContext,
  { certificate, tlsIssuer }: CertificateArgs,
): pulumi.Resource[] {
  if (certificate === undefined) return [];
  if (tlsIssuer === undefined) throw new Error("certificate needs tlsIssuer, such as selfsigned: it turns HTTPS on.");
  const stringData = { "tls.crt": certificate.chain, "tls.key": pulumi.secret(certificate.privateKey) };
  const metadata = { name: OWN_CERTIFICATE_SECRET, namespace };
  return [new Secret(`${name}-certificate`, { metadata, type: "kubernetes.io/tls", stringData }, kubernetes)];
}
