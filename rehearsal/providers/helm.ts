// A Release resource, carried out by real Helm.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { findChart, isChartVersion, pullChart } from "../charts";
import { partlyCreated } from "../plugins/provider-host";
import type { Call } from "../plugins/switchboard";
import { type Finished, runProcess } from "../run-process";
import { tool } from "../tools";
import type { Json, World } from "../world";

export interface HelmSetting {
  world: World;
  folder: string;
  /** Whether to download HPCC's chart if this machine lacks it. */
  pullsChart: boolean;
  /** Tells the user something about the rehearsal itself. */
  notify: (notice: string) => void;
  /** Why pods and Services are not ready, for the error when Helm's wait ends. */
  obstacles: () => string[];
}

/** A Release's inputs, or with `status` its outputs. */
export interface Release extends Json {
  name: string;
  namespace: string;
  chart: string;
  version: string;
  repositoryOpts?: { repo?: string };
  values?: Json;
  timeout?: number;
  createNamespace?: boolean;
  replace?: boolean;
  status?: { status: "recorded" | "deployed" | "failed" };
}

export interface HelmReleases {
  install: (inputs: Release) => Promise<{ id: string; outputs: Release }>;
  upgrade: (inputs: Release) => Promise<Release>;
  exists: (outputs: Release) => Promise<boolean>;
  uninstall: (outputs: Release) => Promise<void>;
}

export function helmReleases(
  call: Call,
  { world, folder, pullsChart, notify, obstacles }: HelmSetting,
  kubeconfig: () => string,
): HelmReleases {
  const helm = async (
    verb: string,
    { name, namespace, values = {} }: Release,
    args: string[] = [],
  ): Promise<Finished> => {
    const scratch = mkdtempSync(join(folder, "helm-"));
    writeFileSync(join(scratch, "kubeconfig"), kubeconfig(), { mode: 0o600 });
    const env = {
      ...call.env,
      KUBECONFIG: join(scratch, "kubeconfig"),
      KUBECACHEDIR: scratch,
      HELM_CACHE_HOME: scratch,
      HELM_CONFIG_HOME: scratch,
      HELM_DATA_HOME: scratch,
    };
    const result = await runProcess(
      tool("helm"),
      [verb, name, ...args, "--namespace", namespace, "--qps", "500", "--burst-limit", "1000"],
      { env, input: JSON.stringify(values) },
    );
    rmSync(scratch, { recursive: true });
    return result;
  };
  const wait = ({ timeout = 300 }: Release): string[] => [
    "--wait",
    "--timeout",
    `${Math.min(timeout, world.helmWaitSeconds)}s`,
  ];

  const chartFor = async ({ name, chart, version, repositoryOpts }: Release): Promise<string | undefined> => {
    if (name === "cert-manager") return join(__dirname, "..", "cert-manager-chart");
    if (!repositoryOpts?.repo && !chart.startsWith("oci://")) return resolve(call.cwd, chart);
    const mayPull = pullsChart && basename(chart) === "hpcc" && isChartVersion(version);
    return findChart(version) ?? (mayPull ? pullChart(version) : undefined);
  };
  const deploy = async (verb: string, inputs: Release, flags: string[]): Promise<{ id: string; outputs: Release }> => {
    const id = `${inputs.namespace}/${inputs.name}`;
    const chart = await chartFor(inputs);
    if (!chart) {
      notify(
        `The HPCC release was recorded but not installed, because chart ${inputs.version} is not on this machine. Get it with \`npm run chart -- ${inputs.version}\`, or set HPCC_CHART.`,
      );
      return { id, outputs: { ...inputs, status: { status: "recorded" } } };
    }
    const { code, stderr } = await helm(verb, inputs, [
      chart,
      "--values",
      "-",
      ...wait(inputs),
      ...flags,
      ...(inputs.createNamespace ? ["--create-namespace"] : []),
    ]);
    if (code === 0) return { id, outputs: { ...inputs, status: { status: "deployed" } } };
    const message = [stderr.trim(), ...obstacles()].join("\n");
    throw (await helm("status", inputs)).code === 0
      ? partlyCreated(message, id, inputs, { ...inputs, status: { status: "failed" } })
      : new Error(message);
  };
  const installed = (outputs: Release): boolean => outputs.status?.status !== "recorded";

  return {
    install: (inputs) => deploy("install", inputs, inputs.replace ? ["--replace"] : []),
    // --install, for a release that was only recorded until its chart arrived.
    upgrade: async (inputs) => (await deploy("upgrade", inputs, ["--install"])).outputs,
    exists: async (outputs) => !installed(outputs) || (await helm("status", outputs)).code === 0,
    uninstall: async (outputs) => {
      const result = installed(outputs) && (await helm("uninstall", outputs, wait(outputs)));
      if (result && result.code !== 0) throw new Error(result.stderr);
    },
  };
}
