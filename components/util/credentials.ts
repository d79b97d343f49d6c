// Credentials that travel inside a URL: a password before the host, or a signature or token in the query.
const PASSWORD = /(?<=\b(?:https?|oci):\/\/?)[^\s/"]*@/gi;
const QUERY = /(?<=\b(?:https?|oci):\/)([^\s?"]{0,2000}\?)[^\s"]*(?:sig|signature|token|key|password|secret)=[^\s"]*/gi;

export const HIDDEN = "[secret]";

export function withoutCredentials(text: string): string {
  return text.replace(PASSWORD, `${HIDDEN}@`).replace(QUERY, `$1${HIDDEN}`);
}

export function holdsCredentials(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).some(holdsCredentials);
  return typeof value === "string" && withoutCredentials(value) !== value;
}
