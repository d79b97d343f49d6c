// Certificates and private keys in PEM, whatever pasting and YAML have done to their lines.
import { createPrivateKey, X509Certificate } from "node:crypto";
import { unlessThrown } from "../util/values";
import { type Kind, readBy, Unreadable } from "./kinds";

const BLOCK = /-----BEGIN ([A-Z ]+)-----((?:(?!-----)[^])*)(-----END \1-----)?/g;

/** Each block with its lines wrapped again, or undefined for one that has no END line. */
function blocksIn(text: string, label: RegExp): (string | undefined)[] {
  return [...text.matchAll(BLOCK)]
    .filter(([, name = ""]) => label.test(name))
    .map(([, name = "", body = "", end]) => {
      const lines = body.replace(/\\[rn]|\s/g, "").match(/.{1,64}/g) ?? [];
      return end && [`-----BEGIN ${name}-----`, ...lines, end, ""].join("\n");
    });
}

/** @param arrange Returns the certificates to keep, or a sentence on what is wrong with them as a whole. */
export function certificates(
  remedy: string,
  arrange: (found: X509Certificate[]) => X509Certificate[] | string,
): Kind<string> {
  return readBy("certificates in PEM", (input) => {
    const refuse = (cause: string): never => {
      throw new Unreadable(`${cause} ${remedy}`);
    };
    const text = typeof input === "string" ? input : input === undefined ? refuse("It is required.") : "";
    if (text.includes("PRIVATE KEY")) refuse("It holds a private key, which must not be in this setting.");
    const found = blocksIn(text, /^CERTIFICATE$/).map(
      (block = "") =>
        unlessThrown(() => new X509Certificate(block)) ?? refuse("A certificate is cut short or damaged."),
    );
    if (found.length === 0)
      refuse("It takes the text of a certificate, which starts with -----BEGIN CERTIFICATE-----.");
    const arranged = arrange(found);
    return typeof arranged === "string" ? refuse(arranged) : arranged.map(String).join("");
  });
}

export function privateKey(remedy: string): Kind<string> {
  return readBy("a private key in PEM", (input) => {
    const refuse = (cause: string): never => {
      throw new Unreadable(`${cause} ${remedy}`);
    };
    const text = typeof input === "string" ? input : "";
    if (/ENCRYPTED( PRIVATE KEY|\s)/.test(text)) refuse("The key has a passphrase. Remove that with `openssl pkey`.");
    const blocks = blocksIn(text, /PRIVATE KEY$/);
    if (blocks.length !== 1)
      refuse("It takes the text of one key, which starts with a line such as -----BEGIN PRIVATE KEY-----.");
    const key = unlessThrown(() => createPrivateKey(blocks[0] ?? "")) ?? refuse("The key is cut short or damaged.");
    return key.export({ type: "pkcs8", format: "pem" }).toString();
  });
}
