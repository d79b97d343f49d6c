// Copies of HPCC's published chart on this machine.
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { readChartFiles } from "../chart/source";
import type { ChartFiles, ReadText } from "../util/local-inputs";
import { HPCC_REPOSITORY } from "../chart/versions";
import { textReader } from "./files";

const DOWNLOAD_TIMEOUT_MS = 15_000;

const ourCache = (): string => join(homedir(), ".cache", "hpcc-charts");
const archiveName = (version: string): string => `hpcc-${version}.tgz`;

/** Where Helm leaves a chart that it installs: https://helm.sh/docs/helm/helm/ */
function helmCache({ HELM_REPOSITORY_CACHE, HELM_CACHE_HOME, XDG_CACHE_HOME }: NodeJS.ProcessEnv): string {
  const bySystem: Partial<Record<string, string>> = { darwin: join(homedir(), "Library", "Caches"), win32: tmpdir() };
  const caches = XDG_CACHE_HOME ?? bySystem[process.platform] ?? join(homedir(), ".cache");
  return HELM_REPOSITORY_CACHE ?? join(HELM_CACHE_HOME ?? join(caches, "helm"), "repository");
}

function filesInArchive(file: string): ChartFiles {
  // Loaded only here, because a preview reads the chart only for a stack with helm_values.
  const { list } = createRequire(__filename)("tar") as typeof import("tar");
  return readChartFiles("hpcc", (path) => {
    const chunks: Buffer[] = [];
    list({ file, sync: true, onReadEntry: (entry) => entry.on("data", (chunk) => chunks.push(chunk)) }, [path]);
    if (chunks.length === 0) throw new Error(`${file} holds no ${path}.`);
    return Buffer.concat(chunks).toString();
  });
}

function localCopy(version: string): string | undefined {
  const archives = [ourCache(), helmCache(process.env)].map((cache) => join(cache, archiveName(version)));
  return [join(ourCache(), version), ...archives].find(existsSync);
}

export function downloadedChart(version: string): ChartFiles | undefined {
  const copy = localCopy(version);
  if (copy === undefined) return undefined;
  return copy.endsWith(".tgz") ? filesInArchive(copy) : readChartFiles(copy, textReader("."));
}

/** Reads the files that settings name, with relative paths starting at `folder`, and this machine's charts. */
export function planReader(folder: string): ReadText {
  return Object.assign(textReader(folder), { downloadedChart });
}

/** Fetches a chart that this machine lacks. A failure leaves no copy, and Helm then applies the schema in the end. */
export async function downloadChart(version: string, repository = HPCC_REPOSITORY): Promise<void> {
  if (localCopy(version) !== undefined || process.env.HPCC_AKS_SKIP_CHART_DOWNLOAD === "true") return;
  const archive = join(ourCache(), archiveName(version));
  const partial = `${archive}.${process.pid}`;
  try {
    const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
    const bytes = await (await fetch(`${repository}/${archiveName(version)}`, { signal })).arrayBuffer();
    mkdirSync(ourCache(), { recursive: true });
    writeFileSync(partial, Buffer.from(bytes));
    // An error's page, or a hotel's, is no chart.
    filesInArchive(partial);
    renameSync(partial, archive);
  } catch {
    rmSync(partial, { force: true });
  }
}
