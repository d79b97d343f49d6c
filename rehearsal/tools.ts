// Finds the real programs that the rehearsal runs, and installs the missing ones from conda-forge.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { PROJECT_ROOT } from "./shared-data";

const PREFIX = join(PROJECT_ROOT, ".tools");

const PULUMI = "3.125";
const KUBERNETES = "1.34";
const RESTIC = "0.18.1";

const PACKAGES = {
  pulumi: `pulumi-core=${PULUMI}`,
  helm: "kubernetes-helm=3.19",
  etcd: "etcd",
  "kube-apiserver": `kubernetes-server=${KUBERNETES}`,
  "kube-scheduler": `kubernetes-server=${KUBERNETES}`,
  "kube-controller-manager": `kubernetes-server=${KUBERNETES}`,
  bwrap: "bubblewrap",
  kubectl: `kubernetes-client=${KUBERNETES}`,
  openssl: "openssl",
  restic: `restic=${RESTIC}`,
  "oauth2-proxy": "oauth2-proxy=7.15",
  jq: "jq",
  actionlint: "actionlint",
  shellcheck: "shellcheck",
};

export type Tool = keyof typeof PACKAGES;
export const ALL_TOOLS = Object.keys(PACKAGES) as Tool[];
/** What running a pod's real command takes, beyond the rehearsal's own tools. */
export const POD_TOOLS: readonly Tool[] = ["bwrap", "kubectl", "openssl", "restic", "jq", "oauth2-proxy"];
const LINTERS: readonly Tool[] = ["actionlint", "shellcheck"];
export const REHEARSAL_TOOLS = ALL_TOOLS.filter((tool) => !LINTERS.includes(tool) && !POD_TOOLS.includes(tool));
export const TOOLS_FOLDER = join(PREFIX, "bin");

export function onPath(name: string, path = process.env.PATH ?? ""): string[] {
  return path
    .split(delimiter)
    .map((folder) => join(folder, name))
    .filter(existsSync);
}

/** The arguments that print a tool's version, and how that must begin. */
const VERSIONS: Partial<Record<Tool, readonly [args: string[], start: string]>> = {
  // Pulumi's Kubernetes provider is built on Helm 3, and Helm 4 applies and waits differently.
  helm: [["version", "--short"], "3."],
  // The stand-in plugins are tested with this engine. HPCC_AKS_PULUMI tries another.
  pulumi: [["version"], `${PULUMI}.`],
  // It stands in for restic's image, and a distribution's older one lacks options that the scripts use.
  restic: [["version"], `restic ${RESTIC} `],
};

function isUsable(tool: Tool, file: string): boolean {
  const [args, start] = VERSIONS[tool] ?? [];
  if (start === undefined) return true;
  const { stdout } = spawnSync(file, args, { env: { ...process.env, PULUMI_SKIP_UPDATE_CHECK: "true" } });
  return String(stdout).replace(/^v/, "").startsWith(start);
}

function namedPulumi(path: string): string {
  const file = resolve(process.env.INIT_CWD ?? "", path);
  if (!existsSync(file))
    throw new Error(`HPCC_AKS_PULUMI names ${file}, which does not exist. Give the path of a Pulumi CLI.`);
  return file;
}

const found = new Map<Tool, string>();

export function findTool(tool: Tool): string | undefined {
  if (tool === "pulumi" && process.env.HPCC_AKS_PULUMI) return namedPulumi(process.env.HPCC_AKS_PULUMI);
  const file =
    found.get(tool) ?? [...onPath(tool, TOOLS_FOLDER), ...onPath(tool)].find((candidate) => isUsable(tool, candidate));
  if (file) found.set(tool, file);
  return file;
}

export function tool(name: Tool): string {
  const file = findTool(name);
  if (!file) throw new Error(`${name} is not installed.`);
  return file;
}

export function hasRehearsalTools(): boolean {
  return REHEARSAL_TOOLS.every(findTool);
}

/** Returns what is still missing and how to get it, or undefined when all is there. */
export function installMissing(tools: readonly Tool[]): string | undefined {
  const missing = tools.filter((name) => !findTool(name));
  if (missing.length === 0) return undefined;
  const packages = [...new Set(missing.map((name) => PACKAGES[name]))];
  const [installer] = ["micromamba", "mamba", "conda"].flatMap((name) => onPath(name));
  if (installer) {
    console.error(`Installing ${packages.join(", ")} from conda-forge into .tools; the whole set is about 1 GB.`);
    const verb = existsSync(join(PREFIX, "conda-meta")) ? "install" : "create";
    spawnSync(
      installer,
      [verb, "--yes", "--prefix", PREFIX, "--override-channels", "--channel", "conda-forge", ...packages],
      { stdio: ["ignore", 2, 2] },
    );
    if (missing.every(findTool)) return undefined;
  }
  const cause = installer
    ? "Installing them failed, as shown above; the Kubernetes servers are built for Linux, so use WSL or a container elsewhere"
    : "Install micromamba, mamba or conda and run this again";
  return `The rehearsal needs ${missing.join(", ")}. ${cause}. Or put them on the PATH yourself (conda-forge: ${packages.join(" ")}).`;
}
