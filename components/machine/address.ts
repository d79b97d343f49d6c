import { proxyFor } from "../scripts/proxy";
import { canonicalCidr, isPublic } from "../util/cidr";

/** Services that answer with the caller's IPv4 address and nothing else. */
const LOOKUP_URLS = ["https://api.ipify.org", "https://checkip.amazonaws.com"];
/** Stands for the API server, whose own name is not known before the cluster exists. */
const AKS_HOST = "cluster.hcp.azmk8s.io";
const LOOKUP_TIMEOUT_MS = 8000;
const REMEDY =
  "Put it in the variable HPCC_AKS_DEPLOYER_IP, or in aks_admin_ip_cidr_map with detect_admin_ip set to false.";

function publicAddress(text: string): string | undefined {
  const address = text.trim().replace(/\/32$/, "");
  return canonicalCidr(address) === `${address}/32` && isPublic(`${address}/32`) ? address : undefined;
}

/** This machine's address on the internet: `HPCC_AKS_DEPLOYER_IP` if that is set, else looked up. */
export async function deployerAddress(lookupUrls: readonly string[] = LOOKUP_URLS): Promise<string> {
  const stated = process.env.HPCC_AKS_DEPLOYER_IP ?? "";
  const given = publicAddress(stated);
  if (given !== undefined) return given;
  if (stated !== "")
    throw new Error(`HPCC_AKS_DEPLOYER_IP is ${JSON.stringify(stated)}, which is not a public IPv4 address.`);
  // A lookup would find this machine's own address, or just one of the proxy's.
  if (proxyFor(AKS_HOST, 443) !== undefined)
    throw new Error(`HTTPS_PROXY is set, so the cluster will see the proxy's public address. ${REMEDY}`);
  for (const url of lookupUrls) {
    const answer = await fetch(url, { signal: AbortSignal.timeout(LOOKUP_TIMEOUT_MS) })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    const address = publicAddress(answer);
    if (address !== undefined) return address;
  }
  throw new Error(`This machine's public address could not be looked up at ${lookupUrls.join(" or ")}. ${REMEDY}`);
}
