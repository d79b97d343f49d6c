import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { runProcess } from "./run-process";
import { tool } from "./tools";

const REPOSITORY = "https://hpcc-systems.github.io/helm-chart";
/** A firewall that drops packets would otherwise keep the user waiting for minutes. */
const PULL_TIMEOUT_MS = 60_000;

export const CHART_CACHE = join(homedir(), ".cache", "hpcc-charts");

export function cachedChart(version: string): string | undefined {
  const folder = join(CHART_CACHE, version);
  return existsSync(join(folder, "Chart.yaml")) ? folder : undefined;
}

export function cachedVersions(): string[] {
  return existsSync(CHART_CACHE) ? readdirSync(CHART_CACHE).filter(cachedChart) : [];
}

/** The chart to install for a version, if this machine has one. */
export function findChart(version: string): string | undefined {
  if (!process.env.HPCC_CHART) return cachedChart(version);
  const folder = resolve(process.env.INIT_CWD ?? "", process.env.HPCC_CHART);
  if (!existsSync(join(folder, "Chart.yaml"))) throw new Error(`HPCC_CHART names ${folder}, which has no Chart.yaml.`);
  return folder;
}

export function isChartVersion(text: string): boolean {
  return /^\d+\.\d+\.\d+$/.test(text);
}

/** Downloads a chart into the cache and gives its folder. If it cannot, it says why and gives undefined. */
export async function pullChart(version: string): Promise<string | undefined> {
  const repository = process.env.HPCC_CHART_REPOSITORY ?? REPOSITORY;
  console.error(`Pulling HPCC's chart ${version} into ${CHART_CACHE}.`);
  let staging: string | undefined;
  try {
    mkdirSync(CHART_CACHE, { recursive: true });
    staging = mkdtempSync(join(CHART_CACHE, ".pull-"));
    const args = ["pull", "hpcc", "--repo", repository, "--version", version, "--untar", "--untardir", staging];
    const { code, stderr } = await runProcess(tool("helm"), args, { timeout: PULL_TIMEOUT_MS });
    if (code !== 0) throw new Error(stderr.trim() || "The repository did not answer in time.");
    renameSync(join(staging, "hpcc"), join(CHART_CACHE, version));
  } catch (error) {
    console.error(`The chart could not be pulled. ${error instanceof Error ? error.message : String(error)}`);
  } finally {
    if (staging !== undefined) rmSync(staging, { recursive: true });
  }
  return cachedChart(version);
}
