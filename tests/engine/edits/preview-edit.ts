// Previews one edit on a live stack, and names its heaviest effect.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseAllDocuments } from "yaml";
import { findChart } from "../../../rehearsal/charts";
import { runProcess } from "../../../rehearsal/run-process";
import { tool } from "../../../rehearsal/tools";
import { codeIn } from "../../guard/random-edits";
import { changesIn, Stack } from "../stack";
import { BASES, EDITS } from "./cases";

export const CHARTS_NEEDED = ["10.6.12", "9.14.100"];

export async function deployBase(base: keyof typeof BASES) {
  const stack = await Stack.open(BASES[base]);
  await stack.up();
  // A preview asks the cluster nothing.
  await stack.rehearsal.clusters.rest();
  return stack;
}

export function settingsOn(base: string) {
  return Object.keys(EDITS).filter((setting) => (EDITS[setting].base ?? "plain") === base);
}

export async function previewEdit(stack: Stack, setting: string) {
  const { base = "plain", to, with: others } = EDITS[setting];
  // The guard makes this file if the update would end jobs, and does not ask the cluster for them.
  const drain = join(stack.rehearsal.folder, `drain-${setting}`);
  const preview = async (confirm?: string) => {
    stack.configure({ ...BASES[base], ...others, confirm, [setting]: to });
    const { code, stdout } = await stack.attempt(["preview", "--json"], { HPCC_AKS_DRAIN_FILE: drain });
    const { steps = [], diagnostics = [] } = JSON.parse(stdout);
    const errors = diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
    const said = diagnostics.map(({ message }) => message).join("\n");
    return { refusal: code === 0 ? undefined : errors.join("\n"), steps: changesIn(steps), said };
  };
  const first = await preview();
  const code = codeIn(first.refusal ?? "");
  return { ...(code ? await preview(code) : first), wasAsked: code !== undefined, endsJobs: existsSync(drain) };
}

/** Each workload's pod template, as the real chart renders it. A pod restarts when its template changes. */
async function podTemplates({ version, values, namespace }) {
  const args = [
    "template",
    "hpcc",
    findChart(version),
    "--namespace",
    namespace,
    "--values",
    "-",
    "--set",
    "global.noResourceValidation=true",
  ];
  const { code, stdout, stderr } = await runProcess(tool("helm"), args, { input: JSON.stringify(values) });
  if (code !== 0) throw new Error(stderr);
  const workloads = stdout.split(/^---$/m).filter((text) => /^kind: (Deployment|StatefulSet)$/m.test(text));
  return new Map(
    workloads
      .map((text) => parseAllDocuments(text, { uniqueKeys: false })[0].toJS())
      .map(({ metadata, spec }) => [metadata.name, JSON.stringify(spec.template)]),
  );
}

/** @param which The names of the workloads that count. */
export async function restartsPods(steps, which = /./) {
  if (
    steps.some(
      ({ kind, op, inputs, oldInputs }) =>
        kind === "AgentPool" && op === "update" && inputs.orchestratorVersion !== oldInputs.orchestratorVersion,
    )
  )
    return true;
  // A login that is changed or removed ends the sessions, which restarts the ESPs.
  if (
    which.test("eclwatch") &&
    ["hpcc-login", "hpcc-sessions"].every((name) => steps.some((step) => step.name === name))
  )
    return true;
  const release = steps.find(({ name }) => name === "hpcc-release");
  if (!release) return false;
  const [before, after] = await Promise.all([release.oldInputs, release.inputs].map(podTemplates));
  return [...before].some(([name, template]) => which.test(name) && after.get(name) !== template);
}

export async function effectOf({ refusal, steps }: Awaited<ReturnType<typeof previewEdit>>): Promise<string> {
  const does = (pattern: RegExp, wanted: string) =>
    steps.some(({ op, kind, name }) => pattern.test(op) && (kind === wanted || name === wanted));
  if (refusal !== undefined) return "refused";
  if (does(/replace|delete/, "StorageAccount")) return "deletes data";
  if (does(/replace/, "ManagedCluster")) return "rebuilds the cluster";
  if (does(/replace/, "hpcc-release")) return "reinstalls HPCC";
  if (does(/delete/, "hpcc-release")) return "adds or removes those components";
  const [adds, removes] = [does(/create/, "AgentPool"), does(/delete/, "AgentPool")];
  const pool = adds && removes ? "replaces a pool" : adds ? "adds a pool" : removes && "removes a pool";
  return [pool, (await restartsPods(steps)) && "restarts pods"].filter(Boolean).join(", ") || "in place";
}
