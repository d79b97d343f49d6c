// `npm run chart -- 10.6.12`: downloads HPCC's charts into the cache.
import { cachedChart, CHART_CACHE, isChartVersion, pullChart } from "./charts";
import { installMissing } from "./tools";

async function main(versions: string[]): Promise<number> {
  const problem =
    versions.length > 0 && versions.every(isChartVersion)
      ? installMissing(["helm"])
      : "Name the versions to pull, as in: npm run chart -- 10.6.12 9.4.4";
  if (problem) {
    console.error(problem);
    return 1;
  }
  for (const version of versions) if (!(cachedChart(version) ?? (await pullChart(version)))) return 1;
  console.log(`The charts are in ${CHART_CACHE}.`);
  return 0;
}

void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
