// A pod that mounts a missing Secret waits for it, and Helm reports only a timeout. The user may make it by hand.
import { at, type Entry, mapAt, text } from "../../chart/reading";
import { issuerIsOn } from "../../chart/services";
import type { Fault } from "../../util/diagnostics";

function secretsOf(root: Entry): { key: string; name: string }[] {
  const paths = [
    ...Object.keys(mapAt(root.values, "secrets")).flatMap((category) =>
      Object.keys(mapAt(root.values, "secrets", category)).map((id) => ["secrets", category, id]),
    ),
    ["global", "image", "imagePullSecrets"],
    ...Object.keys(mapAt(root.values, "certificates", "issuers"))
      .filter((issuer) => issuerIsOn(root, issuer))
      .map((issuer) => ["certificates", "issuers", issuer, "spec", "ca", "secretName"]),
  ];
  return paths
    .map((path) => ({ key: [root.path, ...path].join("."), name: text(at(root.values, ...path)) }))
    .filter(({ name }) => name !== "");
}

/** The Secret's name is not shown, in case a password was typed in its place. */
export function secretFindings(ours: Entry, merged: Entry): Fault[] {
  const made = secretsOf(ours).map(({ name }) => name);
  const wanted = secretsOf(merged);
  const login = secretsOf(ours).filter(({ key }) => /^helm_values\.secrets\.(esp\.htpasswd|authn\.\w+)$/.test(key));
  const replaced = login.filter(
    (secret) => !wanted.some(({ key, name }) => key === secret.key && name === secret.name),
  );
  return [
    ...replaced.map(({ key }) => ({
      key,
      message: "ECL Watch would lose the stack's login. Remove this key; authn_htpasswd takes logins of your own.",
    })),
    ...wanted
      .filter(({ key, name }) => !made.includes(name) && !replaced.some((secret) => secret.key === key))
      .map(({ key }) => ({
        key,
        level: "warning" as const,
        message:
          "Nothing here makes the Secret that this names, and HPCC cannot start without it. Make it in HPCC's namespace with `kubectl create secret`.",
      })),
  ];
}
