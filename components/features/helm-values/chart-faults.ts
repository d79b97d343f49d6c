// What the chart would refuse, found before the cluster is built.
import { type Chart, chartFiles } from "../../chart/source";
import type { PlannedValues } from "../../shared/feature";
import type { Diagnostic, Fault } from "../../util/diagnostics";
import type { ReadText } from "../../util/local-inputs";
import { type ChartSchema, compileSchema, schemaFaults } from "./schema";
import { sectionFaults, shapeFaults } from "./shape";

const NO_SCHEMA: Diagnostic = {
  level: "info",
  message:
    "The chart's values.schema.json is not on this machine or cannot be read, so helm_values has only been checked in part. Helm applies the chart's schema at the end of the update.",
};

/** The chart's schema, if this machine has it in a form that can be read. Helm still applies it in the end. */
function schemaOf(chart: Chart, readText: ReadText): ChartSchema | undefined {
  try {
    const files = chartFiles(chart, readText);
    return files && compileSchema(files);
  } catch {
    return undefined;
  }
}

/** No value is shown, because any of them may be a password. */
export function chartFaults(planned: PlannedValues, chart: Chart, readText: ReadText): Diagnostic[] {
  const schema = schemaOf(chart, readText);
  const misshapen = shapeFaults(planned);
  const isNew = ({ key }: Fault): boolean =>
    !misshapen.some((fault) => key.startsWith(fault.key) && /^($|[.[])/.test(key.slice(fault.key.length)));
  return [
    ...misshapen,
    ...(schema ? schemaFaults(planned, schema) : sectionFaults(planned)).filter(isNew),
    ...(schema ? [] : [NO_SCHEMA]),
  ];
}
