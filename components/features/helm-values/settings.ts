// The setting helm_values, from text or from a map.
import type { Values } from "../../chart/reading";
import { DEEPEST, LARGEST_EXPANDED, readYaml, TOO_DEEP, TOO_MANY_ALIASES, VALUE_COST } from "../../chart/yaml";
import { defaulted, type ValuesOf } from "../../settings/define";
import { readBy, Unreadable, yesOrNo } from "../../settings/kinds";
import { fromTerraform, hasTerraformKey, lostItsQuotes, withPlainQuotes } from "../../settings/structured-text";
import { isMap } from "../../util/values";

/** Pulumi hands the program all its settings in one environment variable, as JSON, and Linux allows that 128 KiB. */
const LARGEST_KIB = 96;

function checkSize(text: string): void {
  if (Buffer.byteLength(JSON.stringify(text)) <= LARGEST_KIB * 1024 + '""'.length) return;
  throw new Unreadable(
    `It is larger than the limit of ${LARGEST_KIB} KiB, in which quotes and line ends count twice. Leave out comments, and what repeats the chart's defaults.`,
  );
}

/** A map from a stack's file may hold itself, or one part many times over. */
function checkMap(map: Values): void {
  let size = 0;
  const walk = (value: unknown, depth: number): void => {
    size += VALUE_COST + (typeof value === "string" ? value.length : 0);
    if (size > LARGEST_EXPANDED) throw new Unreadable(TOO_MANY_ALIASES);
    if (!isMap(value) && !Array.isArray(value)) return;
    if (depth > DEEPEST) throw new Unreadable(TOO_DEEP);
    for (const part of Object.values(value)) walk(part, depth + 1);
  };
  walk(map, 1);
  checkSize(JSON.stringify(map));
}

function fromText(typed: string): unknown {
  checkSize(typed);
  const text = withPlainQuotes(typed);
  const isTerraform = /^\s*(\{\s*)?"?[\w.-]+"?[ \t]*=/.test(text);
  const values = readYaml(isTerraform ? fromTerraform(text) : text);
  if (lostItsQuotes(values)) throw new Unreadable(`The shell seems to have removed its quotes. ${GIVE_A_MAP}`);
  return values;
}

const GIVE_A_MAP =
  "Give a map, as JSON, as YAML or with --path. For a file: pulumi config set helm_values < values.yaml";

function read(input: unknown): Values {
  if (isMap(input)) checkMap(input);
  const values = typeof input === "string" ? fromText(input) : input;
  if (isMap(values) && !hasTerraformKey(values)) return values;
  throw new Unreadable(GIVE_A_MAP);
}

const chartValues = readBy(
  `a map of up to ${LARGEST_KIB} KiB and ${DEEPEST} levels, as JSON, as YAML or with \`--path\``,
  read,
);

export const HELM_VALUES_SETTINGS = {
  helm_values: defaulted(
    chartValues,
    {},
    "Chart values, merged over ours and then checked. Maps merge, a list says which entries exist, and a map in place of a list edits entries by name. `hpcc-aks values` prints the result.",
    { secrecy: "allowed" },
  ),
  helm_values_unchecked: defaulted(
    yesOrNo,
    false,
    "Only warn of `helm_values` that would be refused for undoing the storage, the login, an allow-list or the pods' fit.",
    { effect: "restarts pods" },
  ),
};

export type HelmValuesSettings = ValuesOf<typeof HELM_VALUES_SETTINGS>;
