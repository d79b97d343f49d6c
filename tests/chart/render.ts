// Our values for some settings, and what real Helm makes of them.
import { spawnSync } from "node:child_process";
import { parse, parseAllDocuments } from "yaml";
import { usdPerCoreHour } from "../../components/model/cost";
import { hpccAllowList, tlsIssuer } from "../../components/model/derived";
import { helmValues } from "../../components/model/helm/values";
import { chartFeatures } from "../../components/model/versions";
import { planOf, type Typed } from "../model/support";
import { cachedChart } from "../rehearsal/charts";
import { fillTemplate } from "../rehearsal/cluster/thor-jobs";
import { tool } from "../rehearsal/tools";
import type { Json } from "../rehearsal/world";

export const DEPLOYER = "203.0.113.7";
const LENIENT = { uniqueKeys: false, logLevel: "error" } as const;

/** The values as HpccRelease makes them, with what Azure would add filled in. */
export function valuesFor(version: string, typed: Typed) {
  const { settings, capacity } = planOf({ ...typed, hpcc_version: version });
  const { a_record_name: record, aks_dns_zone_name: zone, hpcc_image: image } = settings;
  const endpoint = (ending: string) => ({
    name: zone ? record + ending : `${record.slice(0, 18)}${ending}-x7k2p9`,
    annotations: { "service.beta.kubernetes.io/azure-pip-name": `address${ending}` },
  });
  const endpoints = { eclwatch: endpoint(""), queries: settings.aks_enable_roxie ? endpoint("-queries") : undefined };
  const domain = zone ?? `${settings.aks_azure_region}.cloudapp.azure.com`;
  const monitored = settings.aks_logging_monitoring_enabled;
  const values = helmValues({
    version,
    dataDevices: settings.storage_data_accounts,
    endpoints,
    allowedRanges: hpccAllowList(settings, DEPLOYER),
    login: !settings.authn_disabled,
    tls: { issuer: tlsIssuer(settings), domain, internal: settings.enable_internal_tls },
    thor: capacity.thor,
    pools: capacity.pools,
    codeSecurity: settings.enable_code_security,
    image: image && { ...image, private: settings.hpcc_image_password !== undefined },
    debug: settings.debug,
    usdPerCoreHour: usdPerCoreHour(capacity, settings.aks_azure_region),
    metrics: monitored,
    logSearch: monitored && chartFeatures(version).logSearch ? { credentialsVersion: "1" } : undefined,
    overrides: settings.helm_values,
  });
  return { settings, capacity, endpoints, domain, values: JSON.parse(JSON.stringify(values)) as Json };
}

/** Most of the text is the components' config, and most of that repeats from one render to the next. */
const parsed = new Map<string, Json>();
function parseOnce(text: string, read: (text: string) => Json): Json {
  if (!parsed.has(text)) parsed.set(text, read(text));
  return parsed.get(text);
}

export function render(version: string, typed: Typed) {
  const made = valuesFor(version, typed);
  const args = ["template", "hpcc", cachedChart(version), "--namespace", made.settings.hpcc_namespace, "--values", "-"];
  const helm = spawnSync(tool("helm"), args, {
    input: JSON.stringify(made.values),
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  if (helm.status !== 0) throw new Error(helm.stderr);
  const objects = helm.stdout
    .split(/^---$/m)
    .map((text) => parseOnce(text, () => parseAllDocuments(text, LENIENT)[0]?.toJS()))
    .filter(Boolean);
  const all = (...kinds: string[]) => objects.filter(({ kind }) => kinds.includes(kind));
  const files: Record<string, string> = Object.assign({}, ...all("ConfigMap").map(({ data }) => data));
  const jobs = Object.entries(files)
    .filter(([name]) => name.endsWith("-job.yaml"))
    .map(([name, text]) => ({
      name: name.replace(".yaml", ""),
      object: parseOnce(text, () => fillTemplate(text, "w1", 2)),
    }));
  const workloads = all("Deployment", "StatefulSet").map((object) => ({ name: object.metadata.name, object }));
  return {
    ...made,
    version,
    all,
    /** The config of each component that the chart writes a file for. */
    config: (name: string) => parseOnce(files[`${name}.yaml`], (text) => parse(text, LENIENT)),
    pods: [...workloads, ...jobs].map(({ name, object }) => ({
      name: name as string,
      replicas: object.kind === "Job" ? 0 : (object.spec.replicas ?? 1),
      spec: object.spec.template.spec as Json,
    })),
  };
}

export type Rendered = ReturnType<typeof render>;
