import { expect } from "chai";
import { proxyFor } from "../../components/scripts/proxy";
import { certificate, HIDDEN_HOST, useLoopback } from "./support";

describe("the choice of a proxy", () => {
  // As documented for Config.NoProxy in golang.org/x/net/http/httpproxy, which client-go follows.
  const CASES: [noProxy: string, host: string, proxied: boolean][] = [
    ["", "a.azmk8s.io", true],
    ["*", "a.azmk8s.io", false],
    ["example.com, AZMK8S.io", "a.azmk8s.io", false],
    ["azmk8s.io", "azmk8s.io", false],
    ["k8s.io", "a.azmk8s.io", true],
    [".azmk8s.io", "a.azmk8s.io", false],
    [".azmk8s.io", "azmk8s.io", true],
    ["*.azmk8s.io", "a.azmk8s.io", false],
    ["azmk8s.io:443", "a.azmk8s.io", false],
    ["azmk8s.io:8443", "a.azmk8s.io", true],
    ["10.0.0.0/8", "10.1.2.3", false],
    ["10.0.0.0/8", "11.1.2.3", true],
    ["10.0.0.0/8", "a.azmk8s.io", true],
    ["10.1.2.3", "10.1.2.3", false],
    ["[fd00::1]:443", "fd00::1", false],
    ["", "localhost", false],
    ["", "127.0.0.2", false],
    ["", "::1", false],
  ];
  for (const [NO_PROXY, host, proxied] of CASES) {
    it(`${proxied ? "sends" : "does not send"} ${host} through it with NO_PROXY="${NO_PROXY}"`, () => {
      expect(proxyFor(host, 443, { HTTPS_PROXY: "proxy:1", NO_PROXY })).to.equal(proxied ? "proxy:1" : undefined);
    });
  }

  it("reads the variables in lower case too, and takes an empty one for none", () => {
    expect(proxyFor("a.io", 443, { HTTPS_PROXY: "", https_proxy: "proxy:1" })).to.equal("proxy:1");
    expect(proxyFor("a.io", 443, { https_proxy: "proxy:1", no_proxy: "a.io" })).to.equal(undefined);
    expect(proxyFor("a.io", 443, { HTTPS_PROXY: "", HTTP_PROXY: "proxy:1" })).to.equal(undefined);
  });
});

describe("a script, when a proxy is the only way to the cluster", () => {
  const loopback = useLoopback();
  const gate = async (options, settings) => {
    const api = await loopback.api(() => ({}));
    const proxy = await loopback.proxy(api.port, options);
    const { cluster, ...env } = settings(proxy.host);
    const CONNECTION = api.connection({ server: `https://${HIDDEN_HOST}`, ...cluster });
    const result = await loopback.run("await-access", "wait", { CONNECTION, HPCC_AKS_ACCESS_TIMEOUT: "0.001", ...env });
    return { ...result, api, proxy };
  };

  it("goes through HTTPS_PROXY, with the login in it, and shows that to the proxy alone", async () => {
    const { code, output, api, proxy } = await gate({ login: "me:p@ss" }, (host) => ({
      HTTPS_PROXY: `me:p%40ss@${host}`,
    }));
    expect(code, output).to.equal(0);
    expect(proxy.targets).to.include(`${HIDDEN_HOST}:443`);
    expect(api.requests[0].headers).not.to.have.property("proxy-authorization");
  });

  it("goes through the kubeconfig's proxy-url, whatever NO_PROXY says", async () => {
    const { code, output } = await gate({}, (host) => ({ cluster: { "proxy-url": `http://${host}` }, NO_PROXY: "*" }));
    expect(code, output).to.equal(0);
  });

  it("goes through a proxy that speaks TLS", async () => {
    const NODE_EXTRA_CA_CERTS = loopback.file(certificate().cert);
    const { code, output } = await gate({ tls: true }, (host) => ({
      HTTPS_PROXY: `https://${host}`,
      NODE_EXTRA_CA_CERTS,
    }));
    expect(code, output).to.equal(0);
  });

  it("still checks the cluster's certificate", async () => {
    const { output, api } = await gate({}, (host) => ({
      HTTPS_PROXY: host,
      cluster: { server: "https://other.invalid" },
    }));
    expect(output).to.include("does not match certificate's altnames");
    expect(api.requests).to.deep.equal([]);
  });

  it("names a proxy that refuses, but not its password", async () => {
    const { code, output, proxy } = await gate({ login: "me:right" }, (host) => ({
      HTTPS_PROXY: `http://me:wrong@${host}`,
    }));
    expect(code).to.equal(1);
    expect(output).to.include(`The proxy ${proxy.host} opened no connection to ${HIDDEN_HOST}:443: it answered 407`);
    expect(output)
      .to.include("Check the login in HTTPS_PROXY")
      .and.not.match(/wrong|aks_admin_ip_cidr_map|It is private/);
  });
});
