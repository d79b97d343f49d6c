import type * as pulumi from "@pulumi/pulumi";
import type { DnsZone } from "../../shared/contracts";
import type { InputList } from "../../shared/inputs";
import type { ImageRegistry } from "../registry/pull-rights";
import type { TlsIssuer } from "./settings";

export interface AcmeOptions {
  /** The zone in which names are proved, in the cluster's subscription. */
  readonly zone: DnsZone;
  /** The contact that the certificate authority is given. */
  readonly email: pulumi.Input<string>;
  /** The issuer that `AksCluster.tlsIssuer` names. */
  readonly issuer: pulumi.Input<TlsIssuer>;
  /** ZeroSSL's external account binding, which the issuer `zerossl` needs. */
  readonly zeroSsl?: {
    /** Its key id. */
    readonly keyId: pulumi.Input<string>;
    /** Its HMAC key. It is kept secret. */
    readonly hmacKey: pulumi.Input<string>;
  };
}

export interface CertManagerArgs {
  /** Without it, certificates are self-signed. */
  readonly acme?: AcmeOptions;
  /**
   * Where cert-manager's chart comes from: an `oci://` reference, or the URL of a Helm repository.
   * @default "oci://quay.io/jetstack/charts/cert-manager"
   */
  readonly certManagerChart?: pulumi.Input<string>;
  /**
   * Where cert-manager's images come from.
   * @default { path: "quay.io/jetstack" }
   */
  readonly certManagerRegistry?: ImageRegistry;
  /** DNS servers by the domain that they answer for. */
  readonly dnsForwarding?: Readonly<Record<string, InputList<string>>>;
}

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
