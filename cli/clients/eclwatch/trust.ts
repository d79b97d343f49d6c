// Which certificates to trust at ECL Watch. Verification is never switched off.
import { X509Certificate } from "node:crypto";
import type { Agent } from "node:https";
import { isIP } from "node:net";
import { checkServerIdentity } from "node:tls";
import { textReader } from "../../../components/machine/files";
import { ProxyAwareAgent } from "../../../components/scripts/proxy";
import { type EndpointRecord, OWN_ISSUER } from "../../../components/state/record";
import { unlessThrown } from "../../../components/util/values";
import { EXIT, explain, Failure, inFile } from "../../shared/failure";
import type { DeployedStack } from "../../stack/deployment";
import { connectKubernetes } from "../kubernetes/client";
import type { Outage } from "./client";

const UNTRUSTED_ISSUERS = ["selfsigned", "letsencrypt-staging", OWN_ISSUER];
const LARGEST_CA_FILE_BYTES = 1024 * 1024;
/** ECL Watch reads its certificate again every 10 minutes, and the kubelet takes a minute or two to mount a new one. */
export const RENEWAL_MINUTES = 15;

export interface TrustSource {
  readonly deployment: DeployedStack;
  readonly endpoint: EndpointRecord;
  readonly caFile?: string;
  readonly deadline: AbortSignal;
}

export interface Trust {
  readonly agent: Agent;
  /** Returns a reason to wait if the certificate was just renewed and ECL Watch still serves the old one. */
  readonly awaitsRenewal: (outage: Outage) => string | undefined;
}

/** The kubeconfig verifies the cluster's API, so a certificate that is read from there can be trusted. */
async function certificatesInCluster(source: TrustSource): Promise<{ ca: string; writtenAt: number }> {
  const { deployment, endpoint, deadline } = source;
  const name = endpoint.certificate?.secret_name ?? "";
  try {
    const { core } = await connectKubernetes(deployment.kubeconfig ?? "", deadline);
    const { metadata, data } = await core.readNamespacedSecret({ namespace: deployment.namespace ?? "", name });
    return {
      ca: [data?.["tls.crt"], data?.["ca.crt"]].map((pem = "") => Buffer.from(pem, "base64").toString()).join("\n"),
      writtenAt: Math.max(0, ...(metadata?.managedFields ?? []).map(({ time }) => time?.getTime() ?? 0)),
    };
  } catch (error) {
    throw new Failure(
      `ECL Watch's certificate may be from no public authority, and the Secret ${name} that holds it could not be read. ` +
        `Run \`hpcc-aks doctor\`, or pass the certificate with --ca-file. ${explain(error)}`,
      EXIT.unavailable,
    );
  }
}

function isUnknownCertificate({ cause }: Outage): boolean {
  return /SELF_SIGNED|SIGNATURE|ISSUER|CERT_HAS_EXPIRED/.test(String((cause as { code?: unknown } | undefined)?.code));
}

export async function trustFor(source: TrustSource): Promise<Trust> {
  const { endpoint, caFile } = source;
  if (caFile === undefined && !UNTRUSTED_ISSUERS.includes(endpoint.certificate?.issuer ?? "")) {
    return { agent: new ProxyAwareAgent(), awaitsRenewal: () => undefined };
  }
  const { ca, writtenAt } =
    caFile === undefined
      ? await certificatesInCluster(source)
      : { ca: inFile(caFile, (path) => textReader(".")(path, LARGEST_CA_FILE_BYTES)), writtenAt: 0 };
  const first = unlessThrown(() => new X509Certificate(ca));
  if (first === undefined) throw new Failure(`${caFile ?? "The cluster's Secret"} holds no PEM certificate.`);
  const { subjectAltName = "", validFrom } = first;
  const { hostname } = new URL(endpoint.url);
  // The chart's certificates hold no IP address. If the URL has one, expect the DNS name in the trusted certificate.
  const ownName = new RegExp(`DNS:(${endpoint.service}\\.[\\w.-]+)`).exec(subjectAltName)?.[1];
  const expected = isIP(hostname) ? (ownName ?? hostname) : hostname;
  // The Secret's time counts too, because a tls_certificate may have been issued long before it was deployed.
  const isNew = (): boolean => Date.now() - Math.max(Date.parse(validFrom), writtenAt) < RENEWAL_MINUTES * 60_000;
  return {
    agent: new ProxyAwareAgent({
      ca,
      // A staging certificate's chain comes without its root.
      allowPartialTrustChain: true,
      checkServerIdentity: (_, certificate) => checkServerIdentity(expected, certificate),
    }),
    awaitsRenewal: (outage) =>
      caFile === undefined && isNew() && isUnknownCertificate(outage)
        ? `The cluster holds a new certificate, which ECL Watch takes up to ${RENEWAL_MINUTES} minutes to serve.`
        : undefined,
  };
}
