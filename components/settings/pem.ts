// Certificates and private keys in PEM, whatever pasting and YAML have done to their lines.
import { createPrivateKey, X509Certificate } from "node:crypto";
import { z } from "zod";
import type { Kind } from "./kinds";

const BLOCK = /-----BEGIN ([A-Z ]+)-----((?:(?!-----)[^])*)(-----END \1-----)?/g;

/** Each block laid out afresh, or undefined where it is cut short. */
function blocksIn(text: string, label: RegExp): (string | undefined)[] {
  return [...text.matchAll(BLOCK)]
    .filter(([, name = ""]) => label.test(name))
    .map(([, name = "", body = "", end]) => {
      const lines = body.replace(/\\[rn]|\s/g, "").match(/.{1,64}/g) ?? [];
      return end && [`-----BEGIN ${name}-----`, ...lines, end, ""].join("\n");
    });
}

function parsed<T>(block: string | undefined, parse: (pem: string) => T): T | undefined {
  try {
    return block === undefined ? undefined : parse(block);
  } catch {
    return undefined;
  }
}

/** Undefined stands for one that is damaged. */
export function parseCertificates(text: string): (X509Certificate | undefined)[] {
  return blocksIn(text, /^CERTIFICATE$/).map((block) => parsed(block, (pem) => new X509Certificate(pem)));
}

/** @param read Gives the clean text, or the first thing that is wrong with it. */
function pemKind(takes: string, remedy: string, read: (text: string) => string | { cause: string }): Kind<string> {
  const schema = z.unknown().transform((input, context) => {
    const result = input === undefined ? { cause: "It is required." } : read(typeof input === "string" ? input : "");
    if (typeof result === "string") return result;
    context.issues.push({ code: "custom", input: undefined, message: `${result.cause} ${remedy}` });
    return z.NEVER;
  });
  return { takes, schema };
}

/** @param arrange Gives the certificates to keep, or what is wrong with them as a whole. */
export function certificates(
  remedy: string,
  arrange: (found: X509Certificate[]) => X509Certificate[] | string,
): Kind<string> {
  return pemKind("certificates in PEM", remedy, (text) => {
    const found = parseCertificates(text);
    const whole = found.filter((each) => each !== undefined);
    if (text.includes("PRIVATE KEY")) return { cause: "It holds a private key, which must not be in this setting." };
    if (found.length === 0)
      return { cause: "It takes the text of a certificate, which starts with -----BEGIN CERTIFICATE-----." };
    if (whole.length < found.length) return { cause: "A certificate is cut short or damaged." };
    const arranged = arrange(whole);
    return typeof arranged === "string" ? { cause: arranged } : arranged.map(String).join("");
  });
}

export function privateKey(remedy: string): Kind<string> {
  return pemKind("a private key in PEM", remedy, (text) => {
    if (/ENCRYPTED( PRIVATE KEY|\s)/.test(text))
      return { cause: "The key has a passphrase. Remove that with `openssl pkey`." };
    const blocks = blocksIn(text, /PRIVATE KEY$/);
    if (blocks.length !== 1)
      return { cause: "It takes the text of one key, which starts with a line such as -----BEGIN PRIVATE KEY-----." };
    const key = parsed(blocks[0], createPrivateKey);
    return key?.export({ type: "pkcs8", format: "pem" }).toString() ?? { cause: "The key is cut short or damaged." };
  });
}
