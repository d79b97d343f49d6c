import { signCertificate } from "../../rehearsal/cluster/x509";

/** A root, and as settings a certificate that an authority under it has signed. It takes openssl. */
export async function companyChain(dnsNames: string[]) {
  const sign = async (spec, authority?) => {
    const secret = await signCertificate({ secretName: "certificate", ...spec }, authority);
    return { crt: secret["tls.crt"], key: secret["tls.key"] };
  };
  const root = await sign({ commonName: "Root", isCA: true });
  const issuing = await sign({ commonName: "Issuing", isCA: true }, root);
  const host = await sign({ commonName: dnsNames[0], dnsNames }, issuing);
  return { root: root.crt, tls_certificate: host.crt + issuing.crt, tls_private_key: host.key };
}
