// Our values for some settings, and what real Helm makes of them.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, parseAllDocuments } from "yaml";
import { deployInProcess } from "../components/in-process";
import { planOf, type Typed } from "../plan/support";
import { cachedChart } from "../../rehearsal/charts";
import { fillTemplate } from "../../rehearsal/cluster/thor-jobs";
import { tool } from "../../rehearsal/tools";
import type { Json } from "../../rehearsal/world";

const LENIENT = { uniqueKeys: false, logLevel: "error" } as const;

/** The values that the program sends, with the host names of its outputs and the addresses that it made. */
export async function valuesFor(version: string, typed: Typed) {
  const { settings, capacity } = planOf({ ...typed, hpcc_version: version });
  const deployment = await deployInProcess({ ...typed, hpcc_version: version });
  const endpoint = (kind: string, url: string) => {
    const { publicIpAddressName, resourceGroupName } = deployment.find(`hpcc-${kind}-address`).inputs;
    const annotations = {
      "service.beta.kubernetes.io/azure-pip-name": publicIpAddressName,
      "service.beta.kubernetes.io/azure-load-balancer-resource-group": resourceGroupName,
    };
    return { name: new URL(url).hostname.split(".")[0], annotations };
  };
  const { eclwatch_url: url, roxie_url: queriesUrl } = deployment.outputs;
  const endpoints = { eclwatch: endpoint("eclwatch", url), queries: queriesUrl && endpoint("queries", queriesUrl) };
  const domain = new URL(url).hostname.replace(/^[^.]+\./, "");
  return { settings, capacity, endpoints, domain, deployment, values: deployment.values };
}

/** Most of the text is the components' config, and most of that repeats from one render to the next. */
const parsed = new Map<string, Json>();
function parseOnce(text: string, read: (text: string) => Json): Json {
  if (!parsed.has(text)) parsed.set(text, read(text));
  return parsed.get(text);
}

export async function render(version: string, typed: Typed) {
  const made = await valuesFor(version, typed);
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
  const jobs = all("ConfigMap").flatMap(({ metadata, data }) =>
    Object.entries<string>(data)
      .filter(([file]) => file.endsWith("-job.yaml"))
      .map(([file, text]) => ({
        // The template for Thor's ECL agent has the same file name as hThor's.
        name:
          metadata.name === "thor-configmap" && file === "hthor-job.yaml"
            ? "thor-eclagent-job"
            : file.replace(".yaml", ""),
        object: parseOnce(text, () => fillTemplate(text, "w1", 2)),
      })),
  );
  const workloads = all("Deployment", "StatefulSet").map((object) => ({ name: object.metadata.name, object }));
  return {
    ...made,
    version,
    /** The text of the chart's own schema, which tells the keys that it has. */
    schema: readFileSync(join(cachedChart(version), "values.schema.json"), "utf8"),
    all,
    /** The config of each component that the chart writes a file for. */
    config: (name: string) => parseOnce(files[`${name}.yaml`], (text) => parse(text, LENIENT)),
    pods: [...workloads, ...jobs].map(({ name, object }) => ({
      name: name as string,
      replicas: object.kind === "Job" ? 0 : (object.spec.replicas ?? 1),
      labels: object.spec.template.metadata.labels as Record<string, string>,
      spec: object.spec.template.spec as Json,
    })),
  };
}

export type Rendered = Awaited<ReturnType<typeof render>>;
