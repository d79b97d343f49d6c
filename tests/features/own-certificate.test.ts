import { createPrivateKey } from "node:crypto";
import { expect } from "chai";
import { findTool } from "../../rehearsal/tools";
import { DNS_ZONE, ownCertificate } from "../settings";
import { companyChain } from "./company-chain";
import { faultsOf, planOf, refusalOf } from "../plan/support";

const DAY_MS = 86_400_000;
const WATCH = "eclwatch.hpcc.example.com";

describe("a certificate of one's own", () => {
  let own;
  before(() => (own = { ...DNS_ZONE, ...ownCertificate() }));
  const { now } = Date;
  afterEach(() => (Date.now = now));
  /** The certificate is made today, for 365 days. */
  const afterDays = (days: number) => {
    Date.now = () => now() + days * DAY_MS;
    return {};
  };
  const withPassphrase = (type) =>
    createPrivateKey(own.tls_private_key).export({ type, format: "pem", cipher: "aes-256-cbc", passphrase: "secret" });

  // prettier-ignore
  const REFUSED: [key: string, message: RegExp, change: () => object][] = [
    ["tls_certificate", /not for eclwatch.hpcc.example.com: it has other.example.com/, () => ownCertificate(["other.example.com"])],
    ["tls_certificate", /not for eclwatch-queries.hpcc.example.com:/, () => ({ ...ownCertificate([WATCH]), aks_enable_roxie: true })],
    ["tls_certificate", /not for eclwatch.hpcc.example.com: it has \*.example.com/, () => ownCertificate(["*.example.com"])],
    ["tls_certificate", /no subject alternative name/, () => ownCertificate([], { extensions: [{ name: "basicConstraints" }] })],
    ["tls_certificate", /expired on \d{4}-\d\d-\d\d/, () => afterDays(366)],
    ["tls_certificate", /not valid until/, () => afterDays(-2)],
    ["tls_certificate", /1024 bits/, () => ownCertificate(undefined, { keySize: 1024 })],
    ["tls_certificate", /Set aks_dns_zone_name/, () => ({ aks_dns_zone_name: undefined, aks_dns_zone_resource_group_name: undefined })],
    ["tls_certificate", /takes the text of a certificate.*< chain.pem/, () => ({ tls_certificate: "certs/eclwatch.pem" })],
    ["tls_certificate", /cut short/, () => ({ tls_certificate: own.tls_certificate.slice(0, 400) })],
    ["tls_certificate", /holds a private key/, () => ({ tls_certificate: own.tls_certificate + own.tls_private_key })],
    ["tls_certificate", /not one chain/, () => ({ tls_certificate: own.tls_certificate + ownCertificate().tls_certificate })],
    ["tls_certificate", /required with tls_private_key/, () => ({ tls_certificate: undefined })],
    ["tls_private_key", /required with tls_certificate/, () => ({ tls_private_key: undefined })],
    ["tls_private_key", /not the key of tls_certificate/, () => ({ tls_private_key: ownCertificate().tls_private_key })],
    ["tls_private_key", /passphrase/, () => ({ tls_private_key: withPassphrase("pkcs8") })],
    ["tls_private_key", /passphrase/, () => ({ tls_private_key: withPassphrase("pkcs1") })],
    ["tls_private_key", /text of one key/, () => ({ tls_private_key: own.tls_certificate })],
    ["tls_issuer", /Keep one of the two/, () => ({ tls_issuer: "letsencrypt" })],
  ];
  for (const [key, message, change] of REFUSED) {
    it(`is refused, ${key}: ${message.source}`, () => {
      const settings = { ...own, ...change() };
      const faults = faultsOf(settings);
      expect(faults.map((fault) => fault.key)).to.deep.equal([key]);
      expect(faults[0].message).to.match(message);
      expect(refusalOf(settings).message).to.not.include("BEGIN RSA");
    });
  }

  it("is read the same however it was saved or pasted", () => {
    const read = (mangle) => {
      const { settings } = planOf({
        ...own,
        tls_certificate: mangle(own.tls_certificate),
        tls_private_key: mangle(own.tls_private_key),
      });
      return [settings.tls_certificate, settings.tls_private_key];
    };
    const mangled = [
      (text) => `\uFEFF${text}\r\n\r\n`,
      (text) => text.replace(/\r?\n/g, " "),
      (text) => text.replace(/\r?\n/g, "\\n"),
      (text) => text.replace(/^/gm, "    "),
      (text) => `Bag Attributes\n    localKeyID: 01 00\nsubject=CN = eclwatch\n${text}`,
    ];
    for (const mangle of mangled) expect(read(mangle)).to.deep.equal(read((text) => text.replaceAll("\r", "")));
  });

  it("is put before its authorities, in any order that they come", async function () {
    if (!findTool("openssl")) this.skip();
    const { root, tls_certificate: chain, tls_private_key } = await companyChain([WATCH]);
    const [host, issuing] = chain.split(/(?=-----BEGIN)/);
    const { settings } = planOf({ ...DNS_ZONE, tls_certificate: root + issuing + host + issuing, tls_private_key });
    expect(settings.tls_certificate).to.equal(host + issuing + root);
  });

  it("is warned of in its last 30 days, and only then", () => {
    afterDays(334);
    expect(planOf(own).warnings).to.deep.equal([]);
    afterDays(336);
    expect(planOf(own).warnings.join()).to.match(/^tls_certificate expires on/);
  });
});
