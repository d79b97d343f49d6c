// Certificates and private keys in PEM, whatever pasting and YAML have done to their lines.
import { createPrivateKey, X509Certificate } from "node:crypto";
import { unlessThrown } from "../util/values";
import { type Kind, readBy, Unreadable } from "./kinds";

const BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----((?:(?!-----)[^])*)(-----END \1-----)?/g;

/** Each block with its lines wrapped again, or undefined for one that has no END line. */
function blocksIn(text: string, label: RegExp): (string | undefined)[] {
  return [...text.matchAll(BLOCK)]
    .filter(([, name = ""]) => label.test(name))
    .map(([, name = "", body = "", end]) => {
      const lines = body.replace(/\\[rn]|\s/g, "").match(/.{1,64}/g) ?? [];
      return end && [`-----BEGIN ${name}-----`, ...lines, end, ""].join("\n");
    });
}

/** The object identifier of PKCS#7's signed data. Windows writes such a file under the label CERTIFICATE. */
const SIGNED_DATA = Buffer.from("06092a864886f70d010702", "hex");

function isPkcs7(block = ""): boolean {
  return Buffer.from(block.replace(/-----.*/g, ""), "base64")
    .subarray(0, 20)
    .includes(SIGNED_DATA);
}

/** DER starts with the byte of "0", and Pulumi replaces the bytes that are not UTF-8. */
const isBinary = (text: string): boolean => text.startsWith("0") && text.includes("\uFFFD");

export const isRoot = ({ subject, issuer }: X509Certificate): boolean => subject === issuer;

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
    if (isBinary(text))
      refuse(
        "It is a binary file. Convert a .pfx with `openssl pkcs12 -nokeys -in FILE`, or a DER file with `openssl x509 -inform der -in FILE`.",
      );
    if (blocksIn(text, /^(CERTIFICATE|PKCS7)$/).some(isPkcs7))
      refuse("It is PKCS#7, as in a .p7b file. Convert it with `openssl pkcs7 -print_certs -in FILE`.");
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
    if (isBinary(text))
      refuse(
        "It is a binary file. Convert a .pfx with `openssl pkcs12 -nocerts -nodes -in FILE`, or a DER file with `openssl pkey -inform der -in FILE`.",
      );
    const blocks = blocksIn(text, /PRIVATE KEY$/);
    if (blocks.length !== 1)
      refuse("It takes the text of one key, which starts with a line such as -----BEGIN PRIVATE KEY-----.");
    const key = unlessThrown(() => createPrivateKey(blocks[0] ?? "")) ?? refuse("The key is cut short or damaged.");
    // Go's TLS reads an elliptic curve only by its name, which a JSON Web Key always uses.
    const named =
      key.asymmetricKeyType === "ec"
        ? unlessThrown(() => createPrivateKey({ key: key.export({ format: "jwk" }), format: "jwk" }))
        : undefined;
    return (named ?? key).export({ type: "pkcs8", format: "pem" }).toString();
  });
}
