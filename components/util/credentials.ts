// Credentials: those inside a URL (a password before the host, or a signature or token in the query), and tokens.
import { leavesOf, textsAmong } from "./values";

const PASSWORD = /(?<=\b(?:https?|oci):\/\/?)[^\s/"]*@/gi;
const QUERY = /(?<=\b(?:https?|oci):\/)([^\s?"]{0,2000}\?)[^\s"]*(?:sig|signature|token|key|password|secret)=[^\s"]*/gi;

export const HIDDEN = "[secret]";

const SECRET_KEY = /(secret|passw(or)?d|passphrase|token|key)\w{0,40}["']?\s{0,10}[:=]/i;

/**
 * Whether a value that could not be read is safe to repeat. A map or a list may hold anything. A text is not if it may
 * have a login before a host, or names a key that holds a secret.
 */
export function isSafeToShow(value: unknown): boolean {
  if (typeof value !== "string") return typeof value !== "object";
  const beforeHost = value.slice(0, Math.max(0, value.replace("@sha256:", "").lastIndexOf("@")));
  return !beforeHost.includes(":") && !SECRET_KEY.test(value);
}

export function withoutCredentials(text: string): string {
  return text.replace(PASSWORD, `${HIDDEN}@`).replace(QUERY, `$1${HIDDEN}`);
}

export function holdsCredentials(value: unknown): boolean {
  return textsAmong(...leavesOf(value)).some((text) => withoutCredentials(text) !== text);
}

/** The claims of a Microsoft Entra token. Its signature is not checked. */
export function claimsOf(token: string): unknown {
  return JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
}
