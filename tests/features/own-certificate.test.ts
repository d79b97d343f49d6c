import { execFileSync } from "node:child_process";
import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { findTool, tool } from "../../rehearsal/tools";
import { useScratch } from "../cli/support/scratch";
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

  describe("as openssl makes it", () => {
    const scratch = useScratch();
    const openssl = (command: string) =>
      execFileSync(tool("openssl"), command.split(" "), { cwd: scratch.folder, stdio: "pipe" }).toString();
    const P256 = "ec -pkeyopt ec_paramgen_curve:P-256";
    /** Writes NAME.crt and NAME.key, and gives them as settings. */
    function make(name: string, { key = P256, signer = "", more = "" } = {}) {
      const extension = name === "host" ? `subjectAltName=DNS:${WATCH}` : "basicConstraints=critical,CA:TRUE";
      const files = `-keyout ${name}.key -out ${name}.crt${signer && ` -CA ${signer}.crt -CAkey ${signer}.key`}`;
      openssl(
        `req -x509 -noenc -config /dev/null -days 90 -subj /CN=${name} -newkey ${key} -addext ${extension} ${files} ${more}`.trim(),
      );
      const [tls_certificate, tls_private_key] = ["crt", "key"].map((kind) =>
        readFileSync(join(scratch.folder, `${name}.${kind}`), "utf8"),
      );
      return { ...DNS_ZONE, tls_certificate, tls_private_key };
    }
    const messageOf = (settings) => refusalOf(settings)?.message ?? "accepted";
    before(function () {
      if (!findTool("openssl")) this.skip();
    });

    it("is refused if an authority's certificate is missing or has expired", () => {
      const root = make("root").tls_certificate;
      const issuing = make("issuing", { signer: "root", more: "-days 10" }).tls_certificate;
      const host = make("host", { signer: "issuing" });
      const whole = { ...host, tls_certificate: host.tls_certificate + issuing };
      expect(messageOf(host)).to.match(/lacks the certificate of its issuer, CN=issuing/);
      expect(messageOf(whole)).to.equal("accepted");
      expect(planOf(whole).warnings.join()).to.match(/^tls_certificate expires on/);
      const direct = make("host", { signer: "root" });
      expect(messageOf({ ...direct, tls_certificate: direct.tls_certificate + root })).to.equal("accepted");
      afterDays(11);
      expect(messageOf(whole)).to.match(/The certificate of its authority CN=issuing expired on/);
    });

    it("is refused if it is for clients only", () => {
      expect(messageOf(make("host", { more: "-addext extendedKeyUsage=clientAuth" }))).to.include("not for servers");
      expect(messageOf(make("host", { more: "-addext extendedKeyUsage=clientAuth,serverAuth" }))).to.equal("accepted");
    });

    it("is refused with a key that Go's TLS cannot serve", () => {
      const unusable = [
        "rsa-pss",
        "ed448",
        "ec -pkeyopt ec_paramgen_curve:secp256k1",
        `${P256} -pkeyopt ec_param_enc:explicit`,
      ];
      for (const key of unusable)
        expect(messageOf(make("host", { key })), key).to.include("RSA key, or an ECDSA key on a named curve");
      for (const key of ["rsa:2048", "ec -pkeyopt ec_paramgen_curve:P-384"])
        expect(messageOf(make("host", { key }))).to.equal("accepted");
    });

    it("takes a private key with explicit parameters, and names its curve", () => {
      const host = make("host");
      const explicit = { ...host, tls_private_key: openssl("pkey -in host.key -ec_param_enc explicit") };
      expect(explicit.tls_private_key).to.not.equal(host.tls_private_key);
      expect(planOf(explicit).settings.tls_private_key).to.equal(host.tls_private_key);
    });

    it("is refused in another format, with a command that converts it", () => {
      const host = make("host");
      const p7b = openssl("crl2pkcs7 -nocrl -certfile host.crt");
      const formats = [
        ["tls_certificate", p7b, "pkcs7"],
        ["tls_certificate", p7b.replaceAll("PKCS7", "CERTIFICATE"), "pkcs7"],
        ["tls_certificate", "x509 -in host.crt -outform der", "x509"],
        ["tls_certificate", "pkcs12 -export -in host.crt -inkey host.key -passout pass:", "pkcs12"],
        ["tls_private_key", "pkey -in host.key -outform der", "pkey"],
        ["tls_private_key", "pkcs12 -export -in host.crt -inkey host.key -passout pass:", "pkcs12"],
      ];
      for (const [key, source, converter] of formats) {
        if (source.startsWith("-----")) scratch.write("given", source);
        else openssl(`${source} -out given`);
        const message = messageOf({ ...host, [key]: readFileSync(join(scratch.folder, "given"), "utf8") });
        const [, command] = new RegExp(`\`openssl (${converter} .*?)\``).exec(message) ?? expect.fail(message);
        const converted = openssl(command.replace("FILE", converter === "pkcs12" ? "given -passin pass:" : "given"));
        expect(messageOf({ ...host, [key]: converted }), command).to.equal("accepted");
      }
    });
  });

  it("is warned of in its last 30 days, and only then", () => {
    afterDays(334);
    expect(planOf(own).warnings).to.deep.equal([]);
    afterDays(336);
    expect(planOf(own).warnings.join()).to.match(/^tls_certificate expires on/);
  });
});
