// HTTPS through the proxy that kubectl and Pulumi's providers would use. The cluster admits callers by address, so all
// of them must take the same route. That is why NO_PROXY follows golang.org/x/net/http/httpproxy here: npm's
// proxy-from-env knows no address ranges, and does not take `azmk8s.io` to cover its subdomains.
import { Agent, type AgentOptions, type RequestOptions } from "node:https";
import { BlockList, isIP } from "node:net";
import type { Duplex } from "node:stream";
import { HttpsProxyAgent } from "hpagent";

const TUNNEL_TIMEOUT_MS = 20_000;
const NEVER_PROXIED = ["localhost", "127.0.0.0/8", "::1"];
const REMEDY = "Check the login in HTTPS_PROXY, have the proxy allow that host, or add it to NO_PROXY.";

/** The proxy will not carry the traffic, which says nothing about the server. */
export class ProxyRefusal extends Error {}

const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

/** Whether one entry of NO_PROXY covers a server. */
function covers(entry: string, host: string, port: number): boolean {
  const [, name = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (Number(onlyPort) !== port) return false;
  const [address = "", bits = isIP(address) === 6 ? 128 : 32] = name.replace(/[[\]]/g, "").split("/");
  if (isIP(address) === 0)
    return /^[*.]/.test(name) ? host.endsWith(name.replace("*", "")) : `.${host}`.endsWith(`.${name}`);
  const range = new BlockList();
  range.addSubnet(address, Number(bits), familyOf(address));
  return isIP(host) !== 0 && range.check(host, familyOf(host));
}

/** The proxy that HTTPS_PROXY and NO_PROXY choose for a server, if any. */
export function proxyFor(host: string, port: number, env = process.env): string | undefined {
  const variable = (name: string): string | undefined => [env[name], env[name.toLowerCase()]].find(Boolean);
  const listed = variable("NO_PROXY") ?? "";
  const entries = [...NEVER_PROXIED, ...(listed.toLowerCase().match(/[^,\s]+/g) ?? [])];
  return entries.some((entry) => covers(entry, host.toLowerCase(), port)) ? undefined : variable("HTTPS_PROXY");
}

export class ProxyAwareAgent extends Agent {
  /** @param proxyUrl A kubeconfig's `proxy-url`, which wins over HTTPS_PROXY and NO_PROXY. */
  constructor(
    options?: AgentOptions,
    private readonly proxyUrl?: string,
  ) {
    super(options);
  }

  override createConnection(
    options: RequestOptions,
    done?: (error: Error | null, socket: Duplex) => void,
  ): Duplex | null | undefined {
    const url = this.proxyUrl ?? proxyFor(options.host ?? "", Number(options.port));
    if (url === undefined) return super.createConnection(options);
    // The URL may hold a password, so messages name only its host.
    const proxy = new URL(url.includes("://") ? url : `http://${url}`);
    const failure = `The proxy ${proxy.host} opened no connection to ${String(options.host)}:${String(options.port)}`;
    const explained = ({ message }: Error): Error => {
      const reason = message.replace("Bad response:", "it answered");
      return / 40[37]$/.test(reason)
        ? new ProxyRefusal(`${failure}: ${reason}. ${REMEDY}`)
        : new Error(`${failure}: ${reason}`);
    };
    return new HttpsProxyAgent({ proxy }).createConnection(
      { ...options, timeout: TUNNEL_TIMEOUT_MS },
      (error, socket) => done?.(error && explained(error), socket),
    );
  }
}
