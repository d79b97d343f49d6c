import type { Feature } from "../../shared/feature";
import { mergedValueFaults } from "./checks";
import { chartFaults } from "./schema";
import { HELM_VALUES_SETTINGS, type HelmValuesSettings } from "./settings";

export const helmValuesFeature = {
  title: "Helm values",
  settings: HELM_VALUES_SETTINGS,
  planChecks: [
    (s, { values, chart, readText }) =>
      Object.keys(s.helm_values).length === 0
        ? []
        : [...chartFaults(values, chart, readText), ...mergedValueFaults(values, chart.version)],
  ],
  releaseArgs: ({ settings }) => ({ values: settings.helm_values }),
} satisfies Feature<HelmValuesSettings>;
