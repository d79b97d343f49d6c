// Pulumi's encryption with a passphrase: pulumi/pulumi, sdk/go/common/resource/config/crypt.go.
import { createCipheriv, createDecipheriv, pbkdf2Sync, randomBytes } from "node:crypto";

const keys = new Map<string, Buffer>();

/** @param salt As a stack's file and its state have it. */
function keyFor(salt: string) {
  if (!keys.has(salt))
    keys.set(salt, pbkdf2Sync("rehearsal", Buffer.from(salt.split(":")[1], "base64"), 1_000_000, 32, "sha256"));
  return keys.get(salt);
}

export function encrypt(salt: string, text: string) {
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", keyFor(salt), nonce);
  const sealed = Buffer.concat([cipher.update(text), cipher.final(), cipher.getAuthTag()]);
  return `v1:${nonce.toString("base64")}:${sealed.toString("base64")}`;
}

export function decrypt(salt: string, ciphertext: string) {
  const [, nonce, sealed] = ciphertext.split(":").map((part) => Buffer.from(part, "base64"));
  const cipher = createDecipheriv("aes-256-gcm", keyFor(salt), nonce).setAuthTag(sealed.subarray(-16));
  return Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()]).toString();
}
