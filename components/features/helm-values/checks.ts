// Compares the values that Helm will get with our own, so that helm_values cannot undo the deployment.
import { isDeepStrictEqual } from "node:util";
import { PLACEHOLDERS } from "../../chart/endpoints";
import { at, entries, type Entry, listAt, mapAt, rootEntry, text } from "../../chart/reading";
import { issuerIsOn } from "../../chart/services";
import { sharesEclAgent } from "../../chart/versions";
import type { PlannedValues } from "../../shared/feature";
import { asWarnings, errorIf, type Fault } from "../../util/diagnostics";
import { exposureFaults } from "./exposure";
import { storageFaults } from "./storage";

function secretsNamedIn(root: Entry): { key: string; name: string }[] {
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
function secretFaults(ours: Entry, merged: Entry): Fault[] {
  const made = secretsNamedIn(ours).map(({ name }) => name);
  const wanted = secretsNamedIn(merged);
  const replacedLogins = secretsNamedIn(ours)
    .filter(({ key }) => /^helm_values\.secrets\.(esp\.htpasswd|authn\.\w+)$/.test(key))
    .flatMap((secret) => (wanted.some((each) => isDeepStrictEqual(each, secret)) ? [] : secret.key));
  const unmade = wanted.filter(({ key, name }) => !made.includes(name) && !replacedLogins.includes(key));
  const lost = "ECL Watch would lose the stack's login. Remove this key; authn_htpasswd takes logins of your own.";
  const message =
    "Nothing here makes the Secret that this names, and HPCC cannot start without it. Make it in HPCC's namespace with `kubectl create secret`.";
  return [
    ...replacedLogins.map((key) => ({ key, message: lost })),
    ...asWarnings(unmade.map(({ key }) => ({ key, message }))),
  ];
}

/** Values that are less strict than the settings. They only warn, because the user may mean them. */
function looserValueWarnings(ours: Entry, merged: Entry): Fault[] {
  const rights = (root: Entry): Record<string, unknown> => mapAt(root.values, "security", "eclSecurity");
  const opened = Object.keys(rights(ours)).filter(
    (right) => rights(ours)[right] === "allowSigned" && (rights(merged)[right] ?? "allow") === "allow",
  );
  const message = "This lets unsigned ECL do what enable_code_security forbids. Remove it, unless you mean that.";
  const cutOff =
    "Under the cluster's network policy, false cuts HPCC's pods off from DNS and the Kubernetes API. Remove it.";
  return asWarnings([
    ...opened.map((right) => ({ key: `helm_values.security.eclSecurity.${right}`, message })),
    ...errorIf(
      at(merged.values, "global", "egress", "restricted") === false,
      "helm_values.global.egress.restricted",
      cutOff,
    ),
  ]);
}

function autoscalersExist(merged: Entry): Fault[] {
  const message = "The chart fails on an autoscaler that global.hpas lacks. Add it there, or remove this key.";
  return Object.keys(merged.values)
    .flatMap((section) => entries(merged, section))
    .filter(({ values: { hpa } }) => typeof hpa === "string" && at(merged.values, "global", "hpas", hpa) === undefined)
    .map(({ path, values }) => ({ key: `${path}.hpa`, value: values.hpa, message }));
}

/** With a vault's client certificate, as with internal ones, the chart writes a workflow's pod template as broken YAML. */
function workflowsCanStart(merged: Entry, version: string): Fault[] {
  const vaults = Object.values(mapAt(merged.values, "vaults")).some((list) => listAt(list).length > 0);
  const certificates = ["local", "remote", ...(vaults ? ["vaultclient"] : [])].some((name) => issuerIsOn(merged, name));
  const message = `With ${certificates ? "internal or vault certificates" : "this hpcc_version"}, the chart cannot start a pod for each job's workflow, so no Thor job would run. Set it to true.`;
  return entries(merged, "thor")
    .filter(({ values }) => values.eclAgentUseChildProcesses === false && sharesEclAgent(version, certificates))
    .map(({ path }) => ({ key: `${path}.eclAgentUseChildProcesses`, message }));
}

/** Finds the placeholder for the deployer's address, copied from `hpcc-aks values`. It would replace the real address. */
function copiedPlaceholder({ ours, theirs }: PlannedValues): Fault[] {
  const range = `"${PLACEHOLDERS.deployerAddress}/32"`;
  return errorIf(
    JSON.stringify(ours).includes(range) && JSON.stringify(theirs).includes(range),
    "helm_values",
    `${PLACEHOLDERS.deployerAddress} only stands for your address in \`hpcc-aks values\`, and would shut you out. Remove the loadBalancerSourceRanges that holds it.`,
  );
}

export function mergedValueFaults(planned: PlannedValues, version: string): Fault[] {
  const ours = rootEntry(planned.ours);
  const merged = rootEntry(planned.merged);
  return [
    ...storageFaults(ours, merged),
    ...exposureFaults(ours, merged),
    ...copiedPlaceholder(planned),
    ...autoscalersExist(merged),
    ...workflowsCanStart(merged, version),
    ...secretFaults(ours, merged),
    ...looserValueWarnings(ours, merged),
  ];
}

/** Users know ECL Watch and the query service by their fixed names, without the suffix that is yet to be chosen. */
export function withFixedEspNames(key: string, { eclwatch, queries }: PlannedValues["endpoints"]): string {
  return Object.entries({ eclwatch, eclqueries: queries }).reduce(
    (named, [alias, endpoint]) =>
      endpoint ? `${named}.`.replace(`.esp.${endpoint.name}.`, `.esp.${alias}.`).slice(0, -1) : named,
    key,
  );
}
