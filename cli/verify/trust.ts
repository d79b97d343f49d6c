// Which certificates to trust at ECL Watch. Verification is never switched off.
import { X509Certificate } from "node:crypto";
import { Agent } from "node:https";
import { isIP } from "node:net";
import { checkServerIdentity } from "node:tls";
import { z } from "zod";
import { connect } from "../cluster/kubernetes";
import { EXIT, explain, Failure } from "../failure";
import { readFile } from "../read-file";
import type { Outputs } from "../stack/pulumi";

const UNTRUSTED_ISSUERS = ["selfsigned", "letsencrypt-staging"];
const LARGEST_CA_FILE_KIB = 1024;

const secret = z.object({ data: z.object({ "tls.crt": z.string(), "ca.crt": z.string().default("") }) });

export interface TrustSource {
  readonly url: URL;
  readonly outputs: Outputs;
  readonly recordName: string;
  readonly caFile?: string;
  readonly deadline: AbortSignal;
}

/** The cluster's API is verified through the kubeconfig, so what it says of ECL Watch's certificate can be believed. */
async function certificatesInCluster({ url, outputs, recordName, deadline }: TrustSource): Promise<string> {
  const name = `eclwatch-public-${isIP(url.hostname) ? recordName : url.hostname.replace(/\..*/, "")}-tls`;
  try {
    const get = await connect(outputs.kubeconfig ?? "", deadline);
    const { data } = secret.parse(await get(`/api/v1/namespaces/${outputs.hpcc_namespace ?? ""}/secrets/${name}`));
    return [data["tls.crt"], data["ca.crt"]].map((pem) => Buffer.from(pem, "base64").toString()).join("\n");
  } catch (error) {
    throw new Failure(
      `No public authority signed ECL Watch's certificate, and the Secret ${name} that holds it could not be read. ` +
        `Run \`hpcc-aks doctor\`, or pass the certificate with --ca-file. ${explain(error)}`,
      EXIT.unavailable,
    );
  }
}

function firstCertificate(pem: string, origin: string): X509Certificate {
  try {
    return new X509Certificate(pem);
  } catch {
    throw new Failure(`${origin} holds no PEM certificate.`);
  }
}

export async function agentFor(source: TrustSource): Promise<Agent> {
  const { url, outputs, recordName, caFile } = source;
  if (caFile === undefined && !UNTRUSTED_ISSUERS.includes(outputs.tls_issuer ?? "selfsigned")) return new Agent();
  const ca = caFile === undefined ? await certificatesInCluster(source) : readFile(caFile, LARGEST_CA_FILE_KIB);
  const { subjectAltName = "" } = firstCertificate(ca, caFile ?? "The cluster's Secret");
  // The chart's certificates name no addresses, so a bare address must show the name that the trusted one has.
  const ownName = new RegExp(`DNS:(${recordName}\\.[\\w.-]+)`).exec(subjectAltName)?.[1];
  const expected = isIP(url.hostname) ? (ownName ?? url.hostname) : url.hostname;
  return new Agent({
    ca,
    // A staging certificate's chain comes without its root.
    allowPartialTrustChain: true,
    checkServerIdentity: (_, certificate) => checkServerIdentity(expected, certificate),
  });
}
