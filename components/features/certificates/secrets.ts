import { CustomResource } from "@pulumi/kubernetes/apiextensions";
import * as pulumi from "@pulumi/pulumi";
import { OWN_CERTIFICATE_SECRET } from "../../chart/endpoints";
import { authoritySecret, INTERNAL_AUTHORITIES } from "../../chart/reading";
import { createSecret, type NamespaceContext } from "../../shared/in-cluster";
import { dependingOn } from "../../shared/inputs";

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
export function createAuthorities(context: NamespaceContext, args: CertificateArgs): pulumi.Resource[] {
  if (args.internalTls !== true) return [];
  if (args.tlsIssuer === undefined) throw new Error("internalTls needs tlsIssuer, and cert-manager on the cluster.");
  // The name depends on tlsIssuer, so that the certificates wait for cert-manager.
  const issuerRef = { kind: "ClusterIssuer", name: dependingOn(args.tlsIssuer, "selfsigned") };
  // With a new key, certificates signed before a renewal and after it would not trust each other.
  const privateKey = { algorithm: "RSA", size: 4096, rotationPolicy: "Never" };
  // The chart refuses to install until the Secret exists.
  const annotations = { "pulumi.com/waitFor": "condition=Ready" };
  return INTERNAL_AUTHORITIES.map((authority) => {
    const metadata = { name: `hpcc-${authority}-authority`, namespace: context.namespace, annotations };
    const names = { commonName: `HPCC ${authority} authority`, secretName: authoritySecret(authority) };
    const spec = { ...names, isCA: true, duration: TEN_YEARS, privateKey, issuerRef };
    const certificate = { apiVersion: "cert-manager.io/v1", kind: "Certificate", metadata, spec };
    return new CustomResource(`${context.name}-${authority}-authority`, certificate, context.kubernetes);
  });
}

export function createOwnCertificate(context: NamespaceContext, args: CertificateArgs): pulumi.Resource | undefined {
  const { certificate, tlsIssuer } = args;
  if (certificate === undefined) return undefined;
  if (tlsIssuer === undefined) throw new Error("certificate needs tlsIssuer, such as selfsigned: it turns HTTPS on.");
  const stringData = { "tls.crt": certificate.chain, "tls.key": pulumi.secret(certificate.privateKey) };
  return createSecret(context, "certificate", OWN_CERTIFICATE_SECRET, { type: "kubernetes.io/tls", stringData });
}
