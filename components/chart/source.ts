// Where HPCC's chart is, and which version it has.
import lt from "semver/functions/lt";
import valid from "semver/functions/valid";
import { parseDocument } from "yaml";
import { type ChartFiles, type Outcome, type ReadText, tryRead } from "../util/local-inputs";
import { HPCC_REPOSITORY, NEWEST_HPCC, OLDEST_HPCC } from "./versions";

export interface Chart {
  /** A chart's name in `repository`, an `oci://` reference or a folder. */
  readonly chart: string;
  /** A Helm repository's URL. */
  readonly repository?: string;
  /** The chart's version, which is HPCC's. */
  readonly version: string;
}

export function chartAt(source: string, version: string): Chart {
  return /^https?:\/\//i.test(source) ? { chart: "hpcc", repository: source, version } : { chart: source, version };
}

const REMOTE = /^(https?|oci):\/\//i;

export function readChartFiles(folder: string, readText: ReadText): ChartFiles {
  const read = (file: string): string => readText(`${folder}/${file}`, 1024 * 1024);
  return { schema: read("values.schema.json"), defaults: read("values.yaml") };
}

/** Another repository's chart may differ from HPCC's of the same version. */
export function isPublished({ repository }: Chart): boolean {
  return repository?.replace(/\/$/, "") === HPCC_REPOSITORY;
}

export function chartFiles(chart: Chart, readText: ReadText): ChartFiles | undefined {
  if (isPublished(chart)) return readText.downloadedChart?.(chart.version);
  return chart.repository !== undefined || REMOTE.test(chart.chart) ? undefined : readChartFiles(chart.chart, readText);
}

export function locateChart(
  { hpcc_chart: source, hpcc_version: wanted }: { readonly hpcc_chart: string; readonly hpcc_version?: string },
  readText: ReadText,
): Outcome<Chart> {
  if (REMOTE.test(source)) return { value: chartAt(source, wanted ?? NEWEST_HPCC), faults: [] };
  const about = { key: "hpcc_chart", value: source };
  const refuse = (message: string): Outcome<Chart> => ({ faults: [{ ...about, message }] });
  const file = tryRead(() => readText(`${source}/Chart.yaml`, 64 * 1024), about);
  if (file.value === undefined) return { faults: file.faults };
  const version = valid(String(parseDocument(file.value).get("version")));
  if (version === null || lt(version, OLDEST_HPCC))
    return refuse(`Its Chart.yaml names no version from ${OLDEST_HPCC}. Give the folder of the hpcc chart.`);
  if (wanted === undefined || wanted === version) return { value: chartAt(source, version), faults: [] };
  return refuse(
    `The folder holds version ${version}, but hpcc_version is ${wanted}. Remove hpcc_version, or make them agree.`,
  );
}
