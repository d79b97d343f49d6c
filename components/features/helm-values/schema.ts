// Finds what the chart would refuse. Helm applies the chart's values.schema.json only when it installs, after the cluster is built.
import { createRequire } from "node:module";
import type { ErrorObject, ValidateFunction } from "ajv";
import { overDefaults, type Values } from "../../chart/reading";
import { type Chart, chartFiles } from "../../chart/source";
import { readYaml } from "../../chart/yaml";
import type { PlannedValues } from "../../shared/feature";
import type { Diagnostic, Fault } from "../../util/diagnostics";
import type { ChartFiles, ReadText } from "../../util/local-inputs";
import { isMap, unlessThrown } from "../../util/values";
import { entryKey, sectionFaults, shapeFaults, storedAsText, unknownKey } from "./shape";

export interface ChartSchema {
  readonly validate: ValidateFunction;
  readonly defaults: Values;
}

/** @throws if either file is not what its name says. */
export function compileSchema({ schema, defaults }: ChartFiles): ChartSchema {
  // Loaded only for a stack with helm_values, since it adds a tenth of a second to a preview.
  const { Ajv } = createRequire(__filename)("ajv") as typeof import("ajv");
  const lenient = { strict: false, validateSchema: false, validateFormats: false, unicodeRegExp: false };
  const quick = { meta: false, inlineRefs: false, code: { optimize: false } };
  const ajv = new Ajv({ ...lenient, ...quick, allErrors: true, verbose: true, logger: false });
  const values = readYaml(defaults);
  return { validate: ajv.compile(JSON.parse(schema) as object), defaults: isMap(values) ? values : {} };
}

const TYPES: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  integer: "a whole number",
  number: "a number",
  object: "a map",
  string: "text",
};

function problem({ keyword, params, data, parentSchema, message }: ErrorObject): { at?: string; message: string } {
  const { additionalProperty, missingProperty, type, allowedValues } = params as Record<string, unknown>;
  if (typeof additionalProperty === "string") {
    const known: unknown = parentSchema?.properties;
    return { at: additionalProperty, message: unknownKey(additionalProperty, isMap(known) ? Object.keys(known) : []) };
  }
  if (typeof missingProperty === "string") return { at: missingProperty, message: "The chart requires it. Add it." };
  if (Array.isArray(allowedValues)) return { message: `The chart wants one of ${allowedValues.join(", ")}.` };
  if (keyword !== "type") return { message: `The chart's schema says that it ${message ?? "is invalid"}.` };
  if (data === null)
    return { message: "The chart takes no null here. A null removes only a key that its values.yaml has." };
  const types = String(type).split(",");
  const cause =
    typeof data === "string" && types.some((name) => ["boolean", "integer", "number"].includes(name))
      ? storedAsText(data)
      : undefined;
  const remedy = types.includes("string") && typeof data !== "object" ? " Put it in quotes in the YAML." : "";
  return { message: cause ?? `The chart wants ${types.map((name) => TYPES[name] ?? name).join(" or ")}.${remedy}` };
}

/** For a choice of schemas, Ajv reports each branch and then the choice. The deepest errors are those of the intended branch. */
function mostSpecific(errors: readonly ErrorObject[]): ErrorObject[] {
  const isVague = ({ keyword }: ErrorObject): boolean => ["oneOf", "anyOf", "if", "not", "type"].includes(keyword);
  const explained = new Set(
    errors.flatMap((error) => {
      const steps = error.instancePath.split("/");
      return steps.slice(isVague(error) ? 1 : 0).map((_, index) => steps.slice(0, index + 1).join("/"));
    }),
  );
  // A program of the user's own may give an Output, whose value is not known yet.
  const isOutput = ({ data }: ErrorObject): boolean =>
    typeof data === "object" && data !== null && !isMap(data) && !Array.isArray(data);
  return errors.filter((error) => !isOutput(error) && !(isVague(error) && explained.has(error.instancePath)));
}

export function schemaFaults({ merged, endpoints }: PlannedValues, { validate, defaults }: ChartSchema): Fault[] {
  const values = overDefaults(merged, defaults);
  if (validate(values)) return [];
  const faults = new Map<string, Fault>();
  for (const error of mostSpecific(validate.errors ?? [])) {
    let key = "helm_values";
    let value: unknown = values;
    for (const step of error.instancePath.split("/").slice(1)) {
      const name = step.replaceAll("~1", "/").replaceAll("~0", "~");
      const part = (value as Values)[name];
      key += Array.isArray(value) ? entryKey(part, Number(name), endpoints) : `.${name}`;
      value = part;
    }
    const { at, message } = problem(error);
    if (at !== undefined) key += `.${at}`;
    if (!faults.has(key)) faults.set(key, { key, message });
  }
  return [...faults.values()];
}

const NO_SCHEMA: Diagnostic = {
  level: "info",
  message:
    "The chart's values.schema.json is not on this machine or cannot be read, so helm_values has only been checked in part. Helm applies the chart's schema at the end of the update.",
};

/** No value is shown, because any of them may be a password. */
export function chartFaults(planned: PlannedValues, chart: Chart, readText: ReadText): Diagnostic[] {
  // A schema that cannot be read is no error, because Helm still applies it in the end.
  const schema = unlessThrown(() => {
    const files = chartFiles(chart, readText);
    return files && compileSchema(files);
  });
  const misshapen = shapeFaults(planned);
  const isNew = ({ key }: Fault): boolean =>
    !misshapen.some((fault) => key.startsWith(fault.key) && /^($|[.[])/.test(key.slice(fault.key.length)));
  return [
    ...misshapen,
    ...(schema ? schemaFaults(planned, schema) : sectionFaults(planned)).filter(isNew),
    ...(schema ? [] : [NO_SCHEMA]),
  ];
}
