// Credentials: those inside a URL (a password before the host, or a signature or token in the query), and tokens.
import { leavesOf, textsAmong } from "./values";

const PASSWORD = /(?<=\b(?:https?|oci):\/\/?)[^\s/"]*@/gi;
const QUERY = /(?<=\b(?:https?|oci):\/)([^\s?"]{0,2000}\?)[^\s"]*(?:sig|signature|token|key|password|secret)=[^\s"]*/gi;

export const HIDDEN = "[secret]";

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
