// Keeps secrets out of the printed values, even those that were set without --secret.
import { HIDDEN } from "../../../components/util/credentials";
import { isMap, mapValues } from "../../../components/util/values";

/** The chart's keys that end in `secret` hold the name of a Kubernetes Secret, which is no secret. */
const SECRET_KEY =
  /(password|(?<!ht)passwd|passphrase|token|(private|account|access|api)[-_]?key|connection[-_]?string)$/i;
const SECRET_VARIABLE = /password|passwd|passphrase|token|secret|credential|key$/i;
/** In a URL or a connection string. */
const SECRET_IN_TEXT =
  /(?<=:\/\/)[^/\s]+(?=@)|(?<=\b(?:sig|AccountKey|password|token)=|[?&][\w-]*(?:sig|signature|token|key|password|secret)=)[^&;\s]+/gi;

export function withoutSecrets(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutSecrets);
  if (typeof value === "string") {
    if (value.includes("PRIVATE KEY")) return HIDDEN;
    return value.replace(SECRET_IN_TEXT, HIDDEN);
  }
  if (!isMap(value)) return value;
  const isSecret = (key: string): boolean =>
    SECRET_KEY.test(key) || (key === "value" && typeof value.name === "string" && SECRET_VARIABLE.test(value.name));
  return mapValues(value, (part, key) =>
    isSecret(key) && ["string", "number"].includes(typeof part) ? HIDDEN : withoutSecrets(part),
  );
}
